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
      formula.style.fontSize = `${Math.floor((98 * room.clientWidth) / formula.offsetWidth)}%`;
    }
  }
}
addEventListener("DOMContentLoaded", () => {
  // Typesetting a formula, loading its font and opening an answer each change the size of its cell.
  const observer = new ResizeObserver(() => requestAnimationFrame(fitFormulas));
  for (const cell of document.querySelectorAll("#rendered_cells .jp-MarkdownCell")) observer.observe(cell);
});

// Each load of the page starts a kernel, which must end with it. Voilà asks for that only once the page is complete,
// and is refused, since the request must repeat the _xsrf cookie and nothing has set one. The server accepts any value
// there: the protection is that another site can neither read nor write this one's cookies.
addEventListener("beforeunload", (event) => {
  const config = document.getElementById("jupyter-config-data");
  if (!config) return;
  event.stopImmediatePropagation(); // in place of Voilà's request
  const { baseUrl, kernelId } = JSON.parse(config.textContent);
  let token = document.cookie.match(/(?:^|; )_xsrf=([^;]+)/)?.[1];
  if (!token) {
    token = Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${token}; path=${baseUrl}; SameSite=Strict`;
  }
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: token }));
});
