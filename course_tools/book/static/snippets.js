// Keeps the formulas in the search's snippets. Sphinx cuts a snippet from a page's bare text, in which ½‖w‖² is
// "12‖w‖2". So it is given a page with one character in place of each formula, and they are then put back.

const FIRST_PLACEHOLDER = 0xe000; // Unicode keeps this range for private use
const PLACEHOLDER = /([\ue000-\uf8ff])/;

function keepFormulas(makeSummary) {
  return (html, keywords, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const formulas = new Map();
    for (const formula of page.querySelectorAll("math, sup, sub")) {
      const placeholder = String.fromCharCode(FIRST_PLACEHOLDER + formulas.size);
      formulas.set(placeholder, formula);
      formula.replaceWith(placeholder);
      formula.removeAttribute("display"); // it stays in the line
    }
    const summary = makeSummary(page.documentElement.outerHTML, keywords, anchor);
    if (!summary) return summary;
    const pieces = summary.textContent.split(PLACEHOLDER);
    summary.replaceChildren(...pieces.map((piece) => formulas.get(piece) ?? piece));
    return summary;
  };
}

// Sphinx defines Search on the search page alone.
if (typeof Search !== "undefined") Search.makeSearchSummary = keepFormulas(Search.makeSearchSummary);
