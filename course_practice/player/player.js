// The practice panel, in a notebook and in the web book. The host supplies what differs between them:
// variant(kind), which gives a promise of one; link(anchor, kind), which sets its target; and a store for the record.

import { assemble, chooseKind, makeRecord } from "./progress.js";
import { make, makeQuestion, plural } from "./question.js";

const HINT = "Type a number to three significant figures, or exactly, as in -3/4 or sqrt(2)/4.";
const button = (text, onclick, more) => make("button", { type: "button", onclick, ...more }, text);
const row = (...children) => make("div", { className: "practice-row" }, ...children);

export function mount(element, catalog, host) {
  const record = makeRecord(host.store);
  const isMixed = catalog.lessons.length > 1;
  const notice = make("p", { className: "practice-notice", role: "status" });
  const panes = { Practice: make("div"), Progress: make("div"), ...(isMixed && { "Mock exam": make("div") }) };
  const tabs = Object.keys(panes).map((name) => button(name, () => open(name)));
  const boxes = catalog.lessons.map(({ name, chosen }) => make("input", { type: "checkbox", value: name, checked: chosen }));
  let current; // the kind that is being practiced
  let latest = 0; // counts the requests for a question, so that only the last is shown

  const isChosen = (lesson) => boxes.some((box) => box.checked && box.value === lesson);
  const chosen = () => catalog.kinds.filter((kind) => [kind.lesson, ...kind.also].every(isChosen));
  const titleOf = (kind) => catalog.lessons.find((lesson) => lesson.name === kind.lesson).title;
  const tell = () => (notice.textContent = record.note());
  const save = (kind, right) => record.add(kind, right).then(tell);

  function taught(kind, text = isMixed ? `${titleOf(kind)}: ${kind.section}` : kind.section) {
    const anchor = make("a", {}, text);
    host.link(anchor, kind);
    return anchor;
  }

  function open(name) {
    for (const tab of tabs) {
      tab.ariaPressed = tab.textContent === name;
      panes[tab.textContent].hidden = tab.textContent !== name;
    }
    if (name !== "Progress") return;
    showProgress();
    record.load().then(tell).then(showProgress); // another page may have added to it
  }

  // Undefined if they cannot be had, and then the notice says why.
  async function fetchVariants(kinds) {
    if (!kinds.length) return void (notice.textContent = "Choose at least one lesson.");
    const slow = setTimeout(() => (notice.textContent = host.waiting), 2500 + 250 * kinds.length);
    try {
      const variants = await Promise.all(kinds.map(host.variant));
      tell();
      return variants;
    } catch (error) {
      notice.textContent = `The question could not be loaded. ${error.message}`;
    } finally {
      clearTimeout(slow);
    }
  }

  async function ask(kind = chooseKind(chosen(), record, current), takesFocus = true) {
    const request = ++latest;
    const [variant] = (await fetchVariants(kind ? [kind] : [])) ?? [];
    if (!variant || request !== latest) return;
    current = kind;
    const { form, heading, parts, working, reveal } = makeQuestion(variant, kind.title, taught(kind));
    let isRecorded = false; // only the first try counts
    const conclude = (right) => isRecorded || ((isRecorded = true), save(kind, right));

    function finish() {
      reveal();
      check.hidden = show.hidden = true;
      next.className = "practice-main";
      next.focus({ preventScroll: true });
      working.scrollIntoView({ block: "nearest" });
    }
    form.addEventListener("submit", () => {
      if (!working.hidden) return;
      const verdicts = parts.map((part) => part.mark());
      parts.forEach((part, i) => part.say(verdicts[i]));
      if (verdicts.some(({ state }) => state === "wrong")) conclude(false);
      const open = parts.find((_, i) => verdicts[i].state !== "right");
      if (!open) finish(conclude(true));
      else if (document.activeElement.type === "text") open.inputs[0].focus();
    });
    const check = button("Check", null, { type: "submit", className: "practice-main" });
    const show = button("Show the working", () => finish(conclude(false)));
    const next = button("Next question", () => ask());
    form.append(row(check, show, button("Another like this", () => ask(kind)), next));
    if (parts.some((part) => !part.options)) form.append(make("small", {}, HINT));
    panes.Practice.replaceChildren(form);
    if (takesFocus) heading.focus();
  }

  function showProgress() {
    const kinds = chosen();
    const count = (some, status) => some.filter((kind) => record.status(kind) === status).length;
    const summary = (some) => `${count(some, "mastered")} of ${some.length} mastered, ${count(some, "missed")} missed`;
    const cells = (tag, ...items) => make("tr", {}, ...items.map((item) => make(tag, {}, item)));
    function line(kind) {
      const [status, tries] = [record.status(kind), record.history(kind)];
      const state = make("span", { className: `practice-${status.replace(" ", "-")}` }, status);
      const score = tries.length > 0 && make("small", {}, ` ${tries.filter(Boolean).length} of ${tries.length} right`);
      const start = button(kind.title, () => ask(kind, true, open("Practice")), { className: "practice-plain" });
      return cells("td", start, make("span", {}, state, score), taught(kind, kind.section));
    }
    const lessons = catalog.lessons.flatMap(({ name, title }) => {
      const own = kinds.filter((kind) => kind.lesson === name);
      const table = make("table", { className: "practice-progress" }, cells("th", "Question", "State", "Taught in"), ...own.map(line));
      const fold = make("details", { open: !isMixed || count(own, "missed") > 0 }, make("summary", {}, `${title}: ${summary(own)}`), table);
      return own.length ? [fold] : [];
    });
    const rule = `A kind of question is mastered when you get it right at the first try, twice in a row. ${host.kept}`;
    panes.Progress.replaceChildren(...lessons, make("small", {}, rule));
  }

  function offerExam() {
    const length = make("select", {}, ...[15, 30, 60, 90].map((n) => new Option(`${n} minutes`, n, false, n === 30)));
    const start = button("Start", () => sitExam(Number(length.value)), { className: "practice-main" });
    const rule = "Questions from the chosen lessons. Nothing is marked until you hand in. Have paper and a calculator ready.";
    panes["Mock exam"].replaceChildren(make("p", {}, rule), row(make("label", {}, "Length ", length), start));
    return start;
  }

  async function sitExam(minutes) {
    const shuffled = chosen().map((kind) => [Math.random(), kind]).sort(([a], [b]) => a - b);
    const paper = assemble(shuffled.map(([, kind]) => kind), minutes);
    const kinds = chosen().filter((kind) => paper.includes(kind));
    const variants = await fetchVariants(kinds);
    if (!variants) return;
    const questions = variants.map((variant, i) => makeQuestion(variant, `Question ${i + 1}`, taught(kinds[i])));
    const parts = questions.flatMap((question) => question.parts);
    const total = (items, key) => items.reduce((sum, item) => sum + item[key], 0);
    const began = Date.now();
    const size = `${plural(kinds.length, "question")}, ${plural(total(parts, "marks"), "mark")}, about ${total(kinds, "minutes")} minutes.`;
    const top = make("p", { className: "practice-score", tabIndex: -1 }, `${size} ${HINT}`);

    const handIn = button("Hand in", null, { className: "practice-main" });
    handIn.onclick = () => {
      const unread = parts.filter((part) => part.mark().state === "unread");
      for (const part of unread) part.say(part.mark());
      if (unread.length) return unread[0].inputs[0].focus();
      questions.forEach((question, i) => {
        const states = question.parts.map((part) => part.mark().state);
        if (states.some((state) => state !== "blank")) save(kinds[i], states.every((state) => state === "right"));
        question.reveal();
      });
      const earned = total(parts.filter((part) => part.mark().state === "right"), "marks");
      const taken = plural(Math.ceil((Date.now() - began) / 60_000), "minute");
      top.replaceChildren(make("b", {}, `${earned} of ${total(parts, "marks")} marks, in ${taken}.`), " The working is under each question.");
      handIn.hidden = true;
      top.focus();
    };
    panes["Mock exam"].replaceChildren(top, ...questions.map(({ form }) => form), row(handIn, button("New exam", () => offerExam().focus())));
    top.focus();
  }

  function rechoose() {
    tell();
    showProgress();
    if (!chosen().includes(current)) ask(undefined, false);
  }
  const setAll = (checked) => () => rechoose(boxes.forEach((box) => (box.checked = checked)));
  const labels = boxes.map((box, i) => make("label", {}, box, catalog.lessons[i].title));
  const chooser = make("fieldset", { className: "practice-lessons", onchange: rechoose }, make("legend", {}, "Lessons"));
  chooser.append(row(...labels, button("All", setAll(true)), button("None", setAll(false))));

  const root = make("div", { className: "course-practice" }, isMixed && chooser, row(...tabs), notice, ...Object.values(panes));
  element.replaceChildren(root);
  if (isMixed) offerExam();
  open("Practice");
  record.load().then(() => ask(undefined, false));
  return root;
}
