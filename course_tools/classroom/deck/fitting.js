// Makes a slide's type smaller until nothing is cut off.

const SMALLEST_PERCENT = 40;

function overflows(content) {
  const isWide = (node) => node.scrollWidth > node.clientWidth + 1;
  const isTall = content.scrollHeight > content.clientHeight + 1;
  return isTall || isWide(content) || [...content.children].some(isWide);
}

export function fit(slide) {
  const content = slide.querySelector(".content");
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
    content.style.setProperty("--fit", percent / 100);
    if (!overflows(content)) break;
  }
}
