// Python, apart from the page, so that an endless loop leaves the page usable.

const folder = new URL("../python/", import.meta.url);

async function fetched(name, onBytes = () => {}) {
  const response = await fetch(new URL(name, folder));
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}.`);
  const counted = new TransformStream({ transform: (chunk, next) => (onBytes(chunk.length), next.enqueue(chunk)) });
  return new Response(response.body.pipeThrough(counted)).arrayBuffer();
}

// Pyodide reports no progress, so its files are fetched here first, and it finds them in the browser's cache.
async function start() {
  const sizes = JSON.parse(new TextDecoder().decode(await fetched("sizes.json")));
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let loaded = 0;
  const count = (bytes) => postMessage({ loaded: (loaded += bytes), total });
  const files = Object.fromEntries(await Promise.all(Object.keys(sizes).map(async (name) => [name, await fetched(name, count)])));
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder));
  const python = await loadPyodide({ indexURL: folder.href });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "course.zip"]) python.unpackArchive(files[name], "zip", { extractDir });
  return python.runPython("import in_page, json; lambda cells: json.dumps(in_page.check(json.loads(cells)))");
}

const starting = start();
onmessage = async ({ data: cells }) => {
  try {
    const check = await starting;
    postMessage({ isRunning: true });
    postMessage({ result: JSON.parse(check(JSON.stringify(cells))) });
  } catch (error) {
    postMessage({ failure: String(error.message ?? error) });
  }
};
