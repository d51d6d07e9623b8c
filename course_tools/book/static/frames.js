// Fetches and unpacks what recording.py wrote.

async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.blob();
}

const unpack = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).json();

export async function openRecording(folder) {
  const index = await unpack(await download(`${folder}index.bin`, "no-cache"));
  const blobs = [];
  let packs = [];
  let unpacking = [];

  function load(n) {
    blobs[n] ??= download(folder + index.packs[n]).catch((error) => {
      blobs[n] = unpacking[n] = undefined;
      throw error;
    });
    return (unpacking[n] ??= blobs[n].then(unpack).then((layers) => (packs[n] = layers)));
  }

  let isFetchingAll = false;
  return {
    ...index,
    // A frame's layers, or null if they must be fetched first.
    layers(frame) {
      const places = Object.entries(frame.layers);
      if (!places.every(([, [n]]) => packs[n])) return null;
      return Object.fromEntries(places.map(([name, [n, i]]) => [name, packs[n][i]]));
    },
    fetch: (frame) => Promise.all(Object.values(frame.layers).map(([n]) => load(n))),
    // One at a time, so that a pack which a frame is waiting for does not queue behind the rest.
    async fetchAll() {
      if (isFetchingAll) return;
      isFetchingAll = true;
      for (let n = 0; isFetchingAll && n < index.packs.length; n++) {
        await load(n).catch(() => {}); // a frame that needs it will ask again, and report a failure
      }
    },
    // Unpacked, a demo can take tens of megabytes.
    release() {
      [packs, unpacking, isFetchingAll] = [[], [], false];
    },
  };
}
