// The page's side of pressing.py. It evaluates to an object that knows what has been pressed inside `root`.
(root, skip) => {
  const TEXT_BOX = `textarea, [contenteditable]:not([contenteditable="false"]),
    input:not([type]), input:is([type="text"], [type="search"], [type="number"])`;
  const PRESSABLE = `a[href], button, summary, select, input, [role="button"], [role="slider"], ${TEXT_BOX}`;
  const tried = new Set();
  const worked = [];
  let seen = new Set();
  let event = "";

  // A link that would leave the page is noted and stopped, so that the rest can be pressed.
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const stay = (navigate) => {
    if (navigate.destination.sameDocument || navigate.downloadRequest !== null) return;
    event = `navigation ${navigate.destination.url}`;
    navigate.preventDefault();
  };
  navigation.addEventListener("navigate", stay, options);
  addEventListener("beforeprint", () => (event = "print"), options);

  function canBePressed(node) {
    if (node.matches(":disabled") || (skip && node.closest(skip))) return false;
    return node.checkVisibility({ visibilityProperty: true });
  }

  // scrollIntoView also scrolls what hides its overflow, which a user cannot do.
  function scrollAsAUser(node) {
    const fixed = [];
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      const boxes = parent === document.documentElement ? [parent, document.body] : [parent];
      const hides = (side) => boxes.some((box) => getComputedStyle(box)[side] === "hidden");
      if (hides("overflowX")) fixed.push([parent, "scrollLeft", parent.scrollLeft]);
      if (hides("overflowY")) fixed.push([parent, "scrollTop", parent.scrollTop]);
    }
    node.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    for (const [parent, side, place] of fixed) parent[side] = place;
  }

  return {
    // What the last press revealed comes first, since the next press may hide it again.
    next() {
      const showing = [...root.querySelectorAll(PRESSABLE)].filter(canBePressed);
      const left = showing.filter((node) => !tried.has(node));
      const node = left.find((other) => !seen.has(other)) ?? left[0] ?? null;
      if (!node || seen.has(node) || !tried.size) seen = new Set(showing);
      tried.add(node);
      return node;
    },
    describe(node) {
      const words = node.textContent.trim() || node.ariaLabel || node.title || node.className || node.localName;
      let kind = "button";
      if (node.matches("select")) kind = "menu";
      if (node.matches('[role="slider"], [type="range"]')) kind = "slider";
      if (node.matches(TEXT_BOX)) kind = "text box";
      return { label: words.replace(/\s+/g, " ").slice(0, 60), kind };
    },
    // Its middle on the screen, or null if the pointer would meet something else there.
    point(node) {
      scrollAsAUser(node);
      const box = node.getClientRects()[0];
      if (!box) return null;
      let x = box.left + box.width / 2;
      let y = box.top + box.height / 2;
      for (let target = node; target; target = target.ownerDocument.defaultView.frameElement) {
        if (target !== node) {
          x += target.getBoundingClientRect().left + target.clientLeft;
          y += target.getBoundingClientRect().top + target.clientTop;
        }
        const hit = target.ownerDocument.elementFromPoint(x, y);
        if (!target.contains(hit) && hit?.closest("label")?.control !== target) return null;
      }
      return [x, y];
    },
    state() {
      const all = [...root.querySelectorAll("*")];
      const inner = all.map((node) => [node.shadowRoot?.innerHTML, node.checked, node.value]);
      return JSON.stringify([root.outerHTML, inner, location.href, scrollY, Boolean(document.fullscreenElement)]);
    },
    start() {
      event = "";
      this.before = this.state();
    },
    effect(node) {
      if (event) return event;
      if (node.matches(TEXT_BOX)) return node.contains(document.activeElement) ? "focus" : "";
      return this.state() === this.before ? "" : "change";
    },
    noteWorked: (node) => worked.push(node),
    neighbor: (node) => worked.findLast((other) => other.parentElement === node.parentElement) ?? null,
    stop: () => listening.abort(),
  };
}
