// Small helpers that build the panel's elements.

// Strings among the children are text, and a child that is null or false is left out.
export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

export function mainButton(text, onclick) {
  return button(text, onclick, { className: "practice-main" });
}

export function row(...children) {
  return make("div", { className: "practice-row" }, ...children);
}

// The nodes for a text of the bank's, which is HTML. A stored exam can come from someone else's file, so
// whatever could run as code is taken out.
export function fromHtml(html) {
  const { content } = make("template", { innerHTML: html });
  for (const node of content.querySelectorAll("script, style, link, meta, base, iframe, object, embed, form, svg")) {
    node.remove();
  }
  for (const node of content.querySelectorAll("*")) {
    for (const { name, value } of [...node.attributes]) {
      const isScriptLink = name.endsWith("href") && /^\W*javascript:/i.test(value.replace(/\s/g, ""));
      if (name.startsWith("on") || isScriptLink) node.removeAttribute(name);
    }
  }
  return content;
}

export function plural(count, word) {
  return count === 1 ? `1 ${word}` : `${count} ${word}s`;
}
