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

// A readout grows with its text but does not shrink again, so that the picture above it holds still.
export function keepReadoutHeights(root) {
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const lines = Math.round(contentRect.height / parseFloat(getComputedStyle(target).lineHeight));
      target.style.setProperty("--lines", lines);
    }
  });
  for (const readout of root.querySelectorAll(".course-demo-readout")) observer.observe(readout);
}
