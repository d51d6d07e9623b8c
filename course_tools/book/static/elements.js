// Two things that several scripts do with the document.

// Adds a new element, with these properties, as the parent's last child.
export function add(parent, tag, properties = {}) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return parent.appendChild(element);
}

export function downloadJson(data, fileName, type) {
  const file = new Blob([`${JSON.stringify(data, null, 1)}\n`], { type });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = fileName;
  link.click();
}
