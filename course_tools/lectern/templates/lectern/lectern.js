// A failure is announced where the lecturer looks first, and not halfway through the class.
function moveFirstNoticeToTop() {
  const notice = document.querySelector(".lectern-notice");
  notice.parentNode.prepend(notice);
}

// A formula that is wider than the page is set in smaller type, and not cut off.
function fitFormulas() {
  for (const formula of document.querySelectorAll("#rendered_cells mjx-math")) {
    const room = formula.closest("p, li, summary, blockquote, .jp-RenderedHTMLCommon");
    formula.style.fontSize = "";
    if (room && formula.offsetWidth > room.clientWidth) {
      const percent = Math.floor((98 * room.clientWidth) / formula.offsetWidth);
      formula.style.fontSize = `${percent}%`;
    }
  }
}

// Typesetting a formula, loading its font and opening an answer each change the size of its cell.
function keepFormulasFitted() {
  const observer = new ResizeObserver(() => requestAnimationFrame(fitFormulas));
  for (const cell of document.querySelectorAll("#rendered_cells .jp-MarkdownCell")) observer.observe(cell);
}

// Leaving the page would end its kernel, so a link opens beside it.
function stayOnPage(event) {
  const link = event.target.closest("#rendered_cells a[href]");
  if (!link) return;
  const address = link.getAttribute("href");
  if (address.startsWith("#")) {
    event.preventDefault(); // the browser would look for it at the address of the lesson's folder
    location.hash = address;
  } else {
    link.target = "_blank";
  }
}

// A request to the server must repeat the _xsrf cookie, and nothing has set one. The server accepts any value
// there: the protection is that another site can neither read nor write this one's cookies.
function xsrfToken(baseUrl) {
  const cookie = document.cookie.split("; ").find((entry) => entry.startsWith("_xsrf="));
  if (cookie) return cookie.slice("_xsrf=".length);
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=${baseUrl}; SameSite=Strict`;
  return token;
}

// Each load of the page starts a kernel, which must end with it.
// Voilà asks for that only once the page is complete, and with no token, so its request is refused.
function endKernel(event) {
  const config = document.getElementById("jupyter-config-data");
  if (!config) return;
  event.stopImmediatePropagation(); // in place of Voilà's request
  const { baseUrl, kernelId } = JSON.parse(config.textContent);
  const form = new URLSearchParams({ _xsrf: xsrfToken(baseUrl) });
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
}

addEventListener("DOMContentLoaded", keepFormulasFitted);
addEventListener("click", stayOnPage);
addEventListener("beforeunload", endKernel);
