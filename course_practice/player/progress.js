// The student's record, and what to ask next. The record only grows, a line of JSON for each result, so no
// writer can spoil what another wrote. `store` has read(), which gives the lines, and append(line).

const FORMAT = 1;
const CHANCES = { missed: 12, "not tried": 3, "right once": 2, mastered: 1 };

export function makeRecord(store) {
  const unsaved = [];
  let results = [];
  let [readNote, writeNote] = ["", ""];
  let saving = Promise.resolve();

  function parse(line) {
    try {
      const result = JSON.parse(line);
      return result.format === FORMAT && typeof result.kind === "string" && typeof result.right === "boolean" && result;
    } catch {
      return false;
    }
  }

  async function flush() {
    try {
      for (; unsaved.length; unsaved.shift()) await store.append(JSON.stringify(unsaved[0]));
      writeNote = "";
    } catch (error) {
      writeNote = `Your latest results are not saved, and will be lost when this page closes. ${error.message}`;
    }
  }

  async function read() {
    try {
      const parsed = (await store.read()).map(parse);
      results = [...parsed.filter(Boolean), ...unsaved];
      const bad = parsed.filter((result) => !result).length;
      readNote = bad ? `${bad} of the ${parsed.length} entries in your record are damaged or from a newer course. They are left as they are.` : "";
    } catch (error) {
      readNote = `Your record cannot be read. ${error.message}`;
    }
  }

  const history = (kind) => results.filter((result) => result.kind === kind.name).map((result) => result.right);
  return {
    load: () => (saving = saving.then(read)),
    add(kind, right) {
      const result = { format: FORMAT, time: new Date().toISOString(), kind: kind.name, right };
      results.push(result);
      unsaved.push(result);
      return (saving = saving.then(flush));
    },
    history,
    status(kind) {
      const [last, before] = history(kind).reverse();
      return last === undefined ? "not tried" : !last ? "missed" : before ? "mastered" : "right once";
    },
    note: () => `${readNote} ${writeNote}`.trim(),
  };
}

export function chooseKind(kinds, record, last, random = Math.random) {
  const others = kinds.length > 1 ? kinds.filter((kind) => kind !== last) : kinds;
  const tickets = others.flatMap((kind) => Array(CHANCES[record.status(kind)]).fill(kind));
  return tickets[Math.floor(random() * tickets.length)];
}

// The rule of exam_plan.py, for a page with no Python. `left` is the kinds, shuffled. A test holds the two together.
export function assemble(left, minutes) {
  const paper = [];
  const spent = (key, kind) => paper.reduce((sum, other) => sum + other.minutes * (other[key] === kind[key]), 0);
  const rank = (kind) => (paper.length ? 2 * spent("lesson", kind) + spent("form", kind) : !kind.figure);
  while ((left = left.filter((kind) => !paper.includes(kind) && kind.minutes <= minutes)).length) {
    paper.push(left.reduce((best, kind) => (rank(kind) < rank(best) ? kind : best)));
    minutes -= paper.at(-1).minutes;
  }
  return paper;
}
