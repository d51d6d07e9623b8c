// What a class could not see whole on the scrolling page or in a demo on a slide, or could not read from the back.
// `smallest` is the size, in percent, to which a formula may shrink.
(smallest) => {
  const found = [];
  const box = (node) => node.getBoundingClientRect();
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const say = (node, fault) => found.push(`cell ${node.closest("[cell-index]")?.getAttribute("cell-index")}: ${fault}`);
  const isInside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;

  for (const demo of all(".course-demo").filter((demo) => demo.checkVisibility({ visibilityProperty: true }))) {
    const whole = box(demo);
    const pieces = all(".course-demo-controls > *, .course-demo-stage, .course-demo-readout, button", demo).map(box);
    const stage = box(demo.querySelector(".course-demo-stage"));
    const readout = demo.querySelector(".course-demo-readout");
    if (whole.height > innerHeight || whole.left < 0 || whole.right > innerWidth) say(demo, "the demo is too large");
    if (pieces.some((piece) => piece.width && !isInside(piece, whole))) say(demo, "a part spills out of the demo");
    if (stage.bottom > box(readout).top + 1) say(demo, "the picture covers the readout");
    if (stage.height < 0.35 * innerHeight) say(demo, `the picture is only ${stage.height} px high`);
    if (readout.scrollHeight > readout.clientHeight + 2) say(demo, "the readout is cut off");
  }
  for (const cell of all(".lectern-current, .lectern-current .course-workbench, .book-demo.current")) {
    if (cell.scrollHeight > cell.clientHeight + 1 || cell.scrollWidth > cell.clientWidth + 1) say(cell, "the slide scrolls");
  }
  for (const formula of all("mjx-math")) {
    const edge = Math.min(box(formula.closest(".jp-RenderedHTMLCommon")).right, innerWidth);
    const scale = parseFloat(formula.style.fontSize || "100");
    if (box(formula).right > edge + 1) say(formula, "a formula is cut off");
    if (scale < smallest) say(formula, `a formula shrank to ${scale}%, so break it over lines`);
  }
  for (const cell of all(".celltag_formula, .celltag_definition")) {
    if (box(cell).height > innerHeight) say(cell, "the cell is taller than the screen");
  }
  return found;
}
