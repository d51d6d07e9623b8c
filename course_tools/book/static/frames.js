// Fetches and unpacks what recording.py wrote. A state holds, for each control, the number of its stop.

const AHEAD = 6; // tiles that are fetched before they are needed

async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

export async function openRecording(folder) {
  const index = await download(`${folder}index.bin`, "no-cache");
  const tileOf = (state) => index.controls.reduce((n, { stops, side }, i) => n * Math.ceil(stops.length / side) + Math.floor(state[i] / side), 0);
  let [tiles, loading] = [[], []];

  function load(n) {
    return (loading[n] ??= download(folder + index.tiles[n]).then(
      (tile) => (tiles[n] = tile),
      (error) => {
        loading[n] = undefined;
        throw error;
      },
    ));
  }

  return {
    ...index,
    // Null if it must be fetched first.
    frame(state) {
      const tile = tiles[tileOf(state)];
      if (!tile) return null;
      const [readout, error, changed] = tile.frames[state];
      const layers = Object.entries(changed).map(([name, n]) => [name, tile.layers[n]]);
      return { readout, error, layers: { ...index.layers, ...Object.fromEntries(layers) } };
    },
    fetch: (state) => load(tileOf(state)),
    // A frame that needs a tile will ask again, and report a failure.
    expect: (states) => [...new Set(states.map(tileOf))].slice(0, AHEAD).forEach((n) => load(n).catch(() => {})),
    // Unpacked, a demo can take tens of megabytes.
    release: () => ([tiles, loading] = [[], []]),
  };
}
