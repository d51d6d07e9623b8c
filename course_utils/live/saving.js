// Downloads the picture on show. It needs no kernel, so a recorded demo can be saved too.

const PNG_DPI = 300;

// The layers as one SVG document that a slide editor can open.
function flatten(layers) {
  const [whole, ...rest] = layers.map((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  for (const layer of rest) whole.append(...layer.childNodes);
  // Many editors read neither a style sheet nor the markers that svg.py repeats along a polyline.
  for (const sheet of whole.querySelectorAll("style")) sheet.remove();
  whole.setAttribute("stroke-linejoin", "round");
  for (const marker of whole.querySelectorAll("marker")) {
    const line = marker.nextElementSibling;
    for (const point of line.getAttribute("points").split(" ")) {
      const copy = marker.firstElementChild.cloneNode();
      point.split(",").forEach((place, i) => copy.setAttribute("xy"[i], place));
      line.before(copy);
    }
    marker.remove();
    line.remove();
  }
  const seen = new Set(); // layers repeat their definitions
  for (const node of whole.querySelectorAll("[id]")) {
    if (seen.has(node.id)) node.removeAttribute("id");
    else seen.add(node.id);
  }
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
}

async function rasterize(svg, [width, height]) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: width * PNG_DPI, height: height * PNG_DPI });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// layers: SVG texts, from back to front. size: [width, height] in inches. format: "svg" or "png".
export async function download(layers, size, name, format) {
  const svg = flatten(layers.filter(Boolean));
  const href = URL.createObjectURL(format === "png" ? await rasterize(svg, size) : svg);
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
