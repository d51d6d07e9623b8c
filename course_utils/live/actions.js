// The buttons that every demo has: Save, which unfolds into its two formats, and Full screen.

import { add } from "./elements.js";

// `save` is called with "svg" or "png". Returns the element that holds the buttons, and Save itself.
export function makeActions(view, save) {
  const actions = add(view, "div", "course-demo-actions");
  const saveButton = addButton(actions, "save", "Save", () => unfold(formats.hidden));
  const formats = add(actions, "div", "course-demo-formats");
  addButton(actions, "fullscreen", "Full screen", () => toggleFullScreen(view.closest(".course-demo")));

  function unfold(isOpen) {
    formats.hidden = !isOpen;
    saveButton.setAttribute("aria-expanded", isOpen);
  }
  for (const format of ["svg", "png"]) {
    addButton(formats, "format", format.toUpperCase(), () => {
      save(format);
      saveButton.focus();
      unfold(false);
    });
  }
  actions.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !actions.contains(relatedTarget)) unfold(false);
  });
  unfold(false);
  return { actions, saveButton };
}

function addButton(parent, name, textContent, onclick) {
  return add(parent, "button", `course-demo-${name} jupyter-button`, { textContent, onclick });
}

// Safari has had these without a prefix only since 16.4.
function toggleFullScreen(element) {
  if (document.fullscreenElement ?? document.webkitFullscreenElement) {
    const exit = document.exitFullscreen ?? document.webkitExitFullscreen;
    exit.call(document);
    return;
  }
  const request = element.requestFullscreen ?? element.webkitRequestFullscreen;
  const entering = request.call(element);
  entering?.then(() => screen.orientation.lock("landscape")).catch(() => {}); // only a phone or a tablet turns
}
