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
  const tileOf = (state) => tileNumber(index.controls, state);
  const tiles = new Map();
  const requests = new Map();

  async function request(number) {
    try {
      tiles.set(number, await download(folder + index.tiles[number]));
    } finally {
      requests.delete(number);
    }
  }

  async function load(number) {
    if (tiles.has(number)) return;
    if (!requests.has(number)) requests.set(number, request(number));
    await requests.get(number);
  }

  return {
    ...index,
    // Null if it must be fetched first.
    frame(state) {
      const tile = tiles.get(tileOf(state));
      if (!tile) return null;
      const [readout, error, changed] = tile.frames[state.join(",")];
      const layers = { ...index.layers };
      for (const [name, number] of Object.entries(changed)) layers[name] = tile.layers[number];
      return { readout, error, layers };
    },
    fetch: (state) => load(tileOf(state)),
    // `states` has the likeliest first. A failure is ignored, since a frame that needs the tile asks again.
    prefetch(states) {
      const numbers = [...new Set(states.map(tileOf))];
      for (const number of numbers.slice(0, TILES_AHEAD)) load(number).catch(() => {});
    },
    // Unpacked, a demo can take tens of megabytes.
    release: () => tiles.clear(),
  };
}
