// Downloads the picture on show. It needs no kernel, so a recorded demo can be saved too.

const PNG_DPI = 300;

// layers: SVG texts, from back to front. size: [width, height] in inches. format: "svg" or "png".
export async function download(layers, size, name, format) {
  const svg = flatten(layers);
  const file = format === "png" ? await rasterize(svg, size) : svg;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${name}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The layers as one SVG document that a slide editor can open.
function flatten(layers) {
  // They are parsed as the screen parses them, and not as XML: a 3-D panel's layer is two <svg> elements.
  const template = document.createElement("template");
  template.innerHTML = layers.join("");
  const [whole, ...rest] = template.content.children;
  for (const svg of rest) whole.append(...svg.childNodes);

  // Many editors read neither a style sheet nor the markers that svg.py repeats along a polyline.
  for (const sheet of whole.querySelectorAll("style")) sheet.remove();
  whole.setAttribute("stroke-linejoin", "round");
  for (const marker of whole.querySelectorAll("marker")) copyToEachPoint(marker);
  removeRepeatedIds(whole);
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
}

function copyToEachPoint(marker) {
  const polyline = marker.nextElementSibling;
  for (const point of polyline.getAttribute("points").split(" ")) {
    const [x, y] = point.split(",");
    const copy = marker.firstElementChild.cloneNode();
    copy.setAttribute("x", x);
    copy.setAttribute("y", y);
    polyline.before(copy);
  }
  marker.remove();
  polyline.remove();
}

// Layers repeat their definitions.
function removeRepeatedIds(svg) {
  const seen = new Set();
  for (const node of svg.querySelectorAll("[id]")) {
    if (seen.has(node.id)) node.removeAttribute("id");
    else seen.add(node.id);
  }
}

async function rasterize(svg, [width, height]) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = width * PNG_DPI;
  canvas.height = height * PNG_DPI;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
