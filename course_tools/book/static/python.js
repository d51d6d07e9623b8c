// The page's side of worker.js: start Python when it is first needed, and stop it if it takes too long.

const CHECK_SECONDS = 15; // for a whole check
const QUIET_SECONDS = 90; // for any one step of loading Python

let worker = null;

// Gives what `check` in in_page.py returns for the request. If there is no result, it throws an Error for the reader.
// `onStep(text, fraction)` says what is going on. There is a fraction only while Python loads.
export function runCheck(request, onStep) {
  return new Promise((resolve, reject) => {
    let timer;

    function stop(message) {
      clearTimeout(timer);
      worker.terminate();
      worker = null;
      reject(new Error(message));
    }
    function fail(cause = "") {
      stop(`Python stopped, or could not be loaded. Your answer is kept: press Check to try again.\n${cause}`);
    }
    function stopEndlessCode() {
      const advice = "Look for a loop that never ends, or for a method that does less work.";
      stop(`The check stopped your code, because it had not finished after ${CHECK_SECONDS} s. ${advice}`);
    }
    function failIfQuiet() {
      timer = setTimeout(fail, 1000 * QUIET_SECONDS, `Nothing happened for ${QUIET_SECONDS} s.`);
    }

    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => fail(event.message);
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data.step === "loading") {
        onStep(describeLoading(data), data.loaded / data.total);
        failIfQuiet();
      } else if (data.step === "running") {
        onStep("Checking…");
        timer = setTimeout(stopEndlessCode, 1000 * CHECK_SECONDS);
      } else if (data.step === "done") {
        resolve(data.result);
      } else {
        fail(data.cause);
      }
    };
    worker.postMessage(request);
    failIfQuiet();
  });
}

function describeLoading({ loaded, total }) {
  if (loaded >= total) return "Starting Python…";
  return `Loading Python: ${Math.round(total / 1e6)} MB, the first time only…`;
}
