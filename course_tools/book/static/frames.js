// Fetches and unpacks what frames.py wrote. A state holds, for each control, the number of its stop.

const TILES_AHEAD = 6; // that are fetched before they are needed

async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).json();
}

// Tiles are numbered as the digits of a counter run: the last control changes fastest.
function tileNumber(controls, state) {
  let number = 0;
  controls.forEach(({ stops, side }, i) => {
    const tilesAlong = Math.ceil(stops.length / side);
    number = number * tilesAlong + Math.floor(state[i] / side);
  });
  return number;
}

export async function openRecording(folder) {
  const index = await download(`${folder}index.bin`, "no-cache");
  const fileOf = (state) => index.tiles[tileNumber(index.controls, state)];
  const tiles = new Map();
  const requests = new Map();

  async function request(file) {
    try {
      tiles.set(file, await download(folder + file));
    } finally {
      requests.delete(file);
    }
  }

  async function load(file) {
    if (tiles.has(file)) return;
    if (!requests.has(file)) requests.set(file, request(file));
    await requests.get(file);
  }

  function frameIn(tile, key) {
    const [readout, error, changed] = tile.frames[key];
    const layers = { ...index.layers };
    for (const [name, number] of Object.entries(changed)) layers[name] = tile.layers[number];
    return { readout, error, layers };
  }

  return {
    ...index,
    // Null if it must be fetched first.
    frame(state) {
      const tile = tiles.get(fileOf(state));
      return tile ? frameIn(tile, state.join(",")) : null;
    },
    fetch: (state) => load(fileOf(state)),
    // One that move_frames.py wrote, as demo.js shows it. Null if its file must be loaded first.
    picture({ file, number }) {
      const tile = tiles.get(file);
      return tile ? { ...tile.standings[number], frame: frameIn(tile, number) } : null;
    },
    load,
    // `states` has the likeliest first. A failure is ignored, since a frame that needs the tile asks again.
    prefetch(states) {
      const files = [...new Set(states.map(fileOf))];
      for (const file of files.slice(0, TILES_AHEAD)) load(file).catch(() => {});
    },
    // Unpacked, a demo can take tens of megabytes.
    release: () => tiles.clear(),
  };
}
