// The remote control by which slides move a running demo. course_tools/classroom/deck/demos.js says what it must do,
// and _slides.py is the kernel's half.

// `buttons` are widget models.
export function makeRemote(conversation, buttons) {
  return {
    press(name) {
      const button = buttons.find((button) => button.get("description") === name);
      if (button) conversation.addEvent({ button: button.model_id });
    },
    set: (stop) => conversation.addEvent({ stop }),
    hold() {},
    remember: (slide) => conversation.addEvent({ remember: slide }),
    recall: (slide) => conversation.addEvent({ recall: slide }),
  };
}
