// The Progress tab: a table for each chosen lesson, with the status of each kind of question.

import { button, make } from "./elements.js";

const RULE = "A kind of question is mastered when you get it right at the first try, twice in a row.";

function tableRow(cellTag, ...contents) {
  const cells = contents.map((content) => make(cellTag, {}, content));
  return make("tr", {}, ...cells);
}

// `practice(kind)` is called when the student presses a kind's title.
export function makeProgressTab(panel, practice) {
  const { record } = panel;
  const node = make("div");

  function kindRow(kind) {
    const title = button(kind.title, () => practice(kind), { className: "practice-plain" });
    const status = record.status(kind);
    const badge = make("span", { className: `practice-${status.replace(" ", "-")}` }, status);
    const standing = make("span", {}, badge);
    const tries = record.history(kind);
    if (tries.length > 0) standing.append(make("small", {}, ` ${tries.filter(Boolean).length} of ${tries.length} right`));
    return tableRow("td", title, standing, panel.sectionLink(kind, kind.section));
  }

  function lessonFold(lesson, kinds) {
    const mastered = kinds.filter((kind) => record.status(kind) === "mastered").length;
    const missed = kinds.filter((kind) => record.status(kind) === "missed").length;
    const summary = make("summary", {}, `${lesson.title}: ${mastered} of ${kinds.length} mastered, ${missed} missed`);
    const header = tableRow("th", "Question", "State", "Taught in");
    const table = make("table", { className: "practice-progress" }, header, ...kinds.map(kindRow));
    return make("details", { open: !panel.isMixed || missed > 0 }, summary, table);
  }

  function draw() {
    const folds = [];
    for (const lesson of panel.catalog.lessons) {
      const kinds = panel.chosenKinds().filter((kind) => kind.lesson === lesson.name);
      if (kinds.length > 0) folds.push(lessonFold(lesson, kinds));
    }
    node.replaceChildren(...folds, make("small", {}, `${RULE} ${panel.host.whereKept}`));
  }

  return { node, draw };
}
