// Small helpers for building a page.

export function add(parent, tag, className = "", properties = {}) {
  const element = document.createElement(tag);
  Object.assign(element, { className, ...properties });
  return parent.appendChild(element);
}

// A screen reader announces a status each time it is set, even to the same text.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function percent(fraction) {
  return `${100 * fraction}%`;
}
