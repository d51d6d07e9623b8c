// What a demo needs in order to behave well inside a notebook.

// In a notebook, plain keys pick, add and delete cells. While a control has the focus, they are its own until Escape.
export function keepKeysInDemos() {
  // Every demo loads this file anew, so the listener is kept on the window, and is thus added only once.
  window.keepKeysInDemo ??= keepKey;
  document.body.addEventListener("keydown", window.keepKeysInDemo);
}

function keepKey(event) {
  const runsCell = event.shiftKey && event.key === "Enter";
  if (runsCell || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!event.target.closest(".course-demo, .course-workbench")) return;
  if (event.key === "Escape") {
    event.target.blur();
    event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
  } else {
    event.stopPropagation();
  }
}

// Shift+Enter selects the next cell, which JupyterLab holds still while a demo appears above it. That can push the
// controls off the top of the screen.
export function revealControls(root) {
  const nextCell = root.closest(".jp-Cell")?.nextElementSibling;
  if (!nextCell?.matches(".jp-mod-active")) return;

  function scrollIfCutOff([seen]) {
    const isTopCutOff = seen.isIntersecting && seen.intersectionRect.top > seen.boundingClientRect.top;
    if (!isTopCutOff) return;
    watcher.disconnect();
    root.scrollIntoView({ block: "start" });
  }
  const watcher = new IntersectionObserver(scrollIfCutOff, { threshold: [0, 0.5, 0.7, 0.9, 0.99] });
  watcher.observe(root);
  // Once the reader acts, the scrolling is theirs.
  for (const type of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(type, () => watcher.disconnect(), { once: true, capture: true });
  }
}

// ipywidgets marks the chosen one of several buttons only by a class, which a screen reader cannot see.
export function announceChosenTools(root) {
  function announce() {
    for (const button of root.querySelectorAll(".widget-toggle-button")) {
      button.setAttribute("aria-pressed", button.matches(".mod-active"));
    }
  }
  new MutationObserver(announce).observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
  announce();
}
