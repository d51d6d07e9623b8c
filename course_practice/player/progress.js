// The Progress tab: a table for each chosen lesson, with the status of each kind of question.

import { button, make, plural } from "./elements.js";
import { isSelfMarked } from "./record.js";

const RULE =
  "A kind of question is mastered when you get it right at the first try, twice in a row. Marks that you give yourself do not count toward that.";

function tableRow(cellTag, ...contents) {
  const cells = contents.map((content) => make(cellTag, {}, content));
  return make("tr", {}, ...cells);
}

// `practice(kind)` is called when the student presses a kind's title.
export function makeProgressTab(panel, practice) {
  const { record } = panel;
  const node = make("div");

  function checkedStanding(kind) {
    const status = record.status(kind);
    const badge = make("span", { className: `practice-${status.replace(" ", "-")}` }, status);
    const standing = make("span", {}, badge);
    const tries = record.history(kind);
    const right = tries.filter((result) => result.right);
    if (tries.length > 0) standing.append(make("small", {}, ` ${right.length} of ${tries.length} right`));
    return standing;
  }

  function selfMarkedStanding(kind) {
    const tries = record.history(kind);
    if (tries.length === 0) return "not tried";
    const { earned, marks } = tries.at(-1).selfMarked;
    const note = tries.length > 1 && make("small", {}, ` in the last of ${tries.length} tries`);
    return make("span", {}, `${earned} of ${plural(marks, "mark")}`, note);
  }

  // Null if there are no kinds. `standing(kind)` fills the middle column.
  function table(headings, kinds, standing) {
    if (kinds.length === 0) return null;
    const rows = kinds.map((kind) => {
      const title = button(kind.title, () => practice(kind), { className: "practice-plain" });
      return tableRow("td", title, standing(kind), panel.sectionLink(kind, kind.section));
    });
    return make("table", { className: "practice-progress" }, tableRow("th", ...headings, "Taught in"), ...rows);
  }

  function lessonFold(lesson, kinds) {
    const checked = kinds.filter((kind) => !isSelfMarked(kind));
    const mastered = checked.filter((kind) => record.status(kind) === "mastered").length;
    const missed = checked.filter((kind) => record.status(kind) === "missed").length;
    const selfMarked = kinds.filter(isSelfMarked);
    const tried = selfMarked.filter((kind) => record.status(kind) !== "not tried").length;

    const counts = [];
    if (checked.length > 0) counts.push(`${mastered} of ${checked.length} mastered, ${missed} missed`);
    if (selfMarked.length > 0) counts.push(`${tried} of ${plural(selfMarked.length, "self-marked question")} tried`);
    return make(
      "details",
      { open: !panel.isMixed || missed > 0 },
      make("summary", {}, `${lesson.title}: ${counts.join("; ")}`),
      table(["Question", "State"], checked, checkedStanding),
      table(["Self-marked question", "You gave yourself"], selfMarked, selfMarkedStanding),
    );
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
