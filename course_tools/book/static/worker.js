// Python, apart from the page, so that an endless loop leaves the page usable. python.js talks to it.

const FOLDER = new URL("../python/", import.meta.url);

function reportFailure(error) {
  postMessage({ step: "failed", cause: String(error.message ?? error) });
}

// Pyodide starts its WebAssembly with this function. The browser's own refuses a file that the host sends with
// the wrong type, and whatever goes wrong here, Pyodide only logs it and waits forever.
WebAssembly.instantiateStreaming = async (pendingResponse, imports) => {
  try {
    const response = await pendingResponse;
    return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    reportFailure(error);
    throw error;
  }
};

async function fetchFile(name) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}.`);
  return response;
}

// The bytes of each file, by name. Pyodide reports no progress, so its files are fetched here first, and it then
// finds them in the browser's cache.
async function fetchAll() {
  const sizes = await (await fetchFile("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const files = {};

  function countChunk(chunk, stream) {
    loaded += chunk.length;
    postMessage({ step: "loading", loaded, total });
    stream.enqueue(chunk);
  }
  async function fetchBytes(name) {
    const response = await fetchFile(name);
    const counted = response.body.pipeThrough(new TransformStream({ transform: countChunk }));
    files[name] = await new Response(counted).arrayBuffer();
  }
  await Promise.all(Object.keys(sizes).map(fetchBytes));
  return files;
}

// Gives the module in_page.py.
async function startPython() {
  const files = await fetchAll();
  const { loadPyodide } = await import(new URL("pyodide.js", FOLDER));
  const { default: createPyodideModule } = await import(new URL("pyodide.asm.js", FOLDER));
  const python = await loadPyodide({ indexURL: FOLDER.href, createPyodideModule });
  const extractDir = python.pyimport("sysconfig").get_path("purelib");
  python.unpackArchive(files["numpy.zip"], "zip", { extractDir });
  python.unpackArchive(files["course.zip"], "zip", { extractDir });
  return python.pyimport("course_tools.book.in_page");
}

let starting;
onmessage = async ({ data: { cells, values } }) => {
  try {
    starting ??= startPython();
    const inPage = await starting;
    postMessage({ step: "running" });
    const result = inPage.check_json(JSON.stringify(cells), values);
    postMessage({ step: "done", result: JSON.parse(result) });
  } catch (error) {
    reportFailure(error);
  }
};
