// The record: a student's results, one for each question tried. It only grows, by a line of JSON for each
// result, so no writer can spoil what another wrote. `store` has read(), which gives the lines, and append(line).

const FORMAT = 1;

export function isSelfMarked(kind) {
  return kind.form === "explain";
}

// Null for a line that is damaged, or from a newer course.
function parseResult(line) {
  try {
    const result = JSON.parse(line);
    const isValid = result.format === FORMAT && typeof result.kind === "string" && typeof result.right === "boolean";
    return isValid ? result : null;
  } catch {
    return null;
  }
}

// One exam can be handed in from two tabs, and counts once.
function withoutRepeats(results) {
  const counted = new Set();
  return results.filter(({ exam, kind }) => {
    if (!exam) return true;
    const question = `${exam} ${kind}`;
    if (counted.has(question)) return false;
    counted.add(question);
    return true;
  });
}

export function makeRecord(store) {
  let results = [];
  const unsaved = [];
  let readFault = "";
  let writeFault = "";
  let lastAccess = Promise.resolve(); // reads and writes take turns

  function inTurn(access) {
    lastAccess = lastAccess.then(access);
    return lastAccess;
  }

  async function read() {
    try {
      const lines = await store.read();
      const saved = lines.map(parseResult).filter(Boolean);
      results = withoutRepeats([...saved, ...unsaved]);
      const damaged = lines.length - saved.length;
      readFault = "";
      if (damaged > 0) {
        readFault = `${damaged} of the ${lines.length} entries in your record are damaged or from a newer course. They are left as they are.`;
      }
    } catch (error) {
      readFault = `Your record cannot be read. ${error.message}`;
    }
  }

  async function writeUnsaved() {
    try {
      while (unsaved.length > 0) {
        await store.append(JSON.stringify(unsaved[0]));
        unsaved.shift();
      }
      writeFault = "";
    } catch (error) {
      writeFault = `Your latest results are not saved, and will be lost when this page closes. ${error.message}`;
    }
  }

  // `selfMarked` is { earned, marks } if the student did the marking. `exam` is the id of the mock exam that asked
  // the question, if one did.
  function add(kind, { right, selfMarked }, exam) {
    const result = { format: FORMAT, time: new Date().toISOString(), kind: kind.name, right, selfMarked, exam };
    results.push(result);
    unsaved.push(result);
    return inTurn(writeUnsaved);
  }

  // The result of each try, oldest first. If a kind changes its form, the two sorts of result are still not mixed.
  function history(kind) {
    return results.filter((result) => result.kind === kind.name && Boolean(result.selfMarked) === isSelfMarked(kind));
  }

  function status(kind) {
    const tries = history(kind).map((result) => result.right);
    if (tries.length === 0) return "not tried";
    if (!tries.at(-1)) return "missed";
    return tries.at(-2) ? "mastered" : "right once";
  }

  return {
    load: () => inTurn(read),
    add,
    history,
    status,
    faults: () => `${readFault} ${writeFault}`.trim(),
  };
}
