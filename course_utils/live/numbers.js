// Read a typed number, or a small calculation, as its writer meant it. Nothing is run as code.

const LONGEST = 100; // characters
const FUNCTIONS = new Map(Object.entries({ sqrt: Math.sqrt, exp: Math.exp, ln: Math.log }));
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E }));
const THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g;

// Every value that the text may mean: none if it cannot be read, and two for "1,414".
export function readings(typed) {
  if (typed.length > LONGEST) return [];
  const text = typed
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole || 0}+${part})`)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^.*[=≈~]/, "") // "w = 1/2 = 0.5"
    .replace(/[−–—‐]/g, "-")
    .replace(/[×·⋅]/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace(/√/g, "sqrt")
    .replace(/π/g, "pi")
    .replace(/\*\*/g, "^")
    .replace(/(?<![\d.,/^])(\d+) +(\d+\/\d+)(?![\d.,])/g, "($1+$2)") // "1 1/2"
    .replace(/(?<=\d)[ '](?=\d{3}(?!\d))/g, "")
    .replace(/(?<=\d) *x *(?=\d)/g, "*");
  const commas = [text, text.replace(THOUSANDS, (number) => number.replaceAll(",", ""))];
  return [...new Set(commas.map((text) => calculate(text.replace(/,(?=\d)/g, "."))))].filter(Number.isFinite);
}

// NaN unless the whole text is one calculation.
function calculate(text) {
  const tokens = text.match(/[\d.]+(e[-+]?\d+)?|sqrt|exp|ln|pi|\S/g) ?? [];
  const take = (token) => tokens[0] === token && tokens.shift();
  const isNamed = () => tokens[0] === "(" || FUNCTIONS.has(tokens[0]) || CONSTANTS.has(tokens[0]);

  function sum() {
    let value = product();
    for (let sign; (sign = take("+") || take("-")); ) value += sign === "+" ? product() : -product();
    return value;
  }
  function product() {
    for (let value = signed(); ; ) {
      if (take("/")) {
        value /= signed();
        if (isNamed()) return NaN; // "1/2√2" means two things
      } else if (take("*") || isNamed()) value *= signed();
      else return value;
    }
  }
  function signed() {
    if (take("-")) return -signed();
    take("+");
    const base = atom();
    return take("^") ? base ** signed() : take("%") ? base / 100 : base;
  }
  function atom() {
    const token = tokens.shift();
    if (FUNCTIONS.has(token)) return FUNCTIONS.get(token)(atom());
    if (token !== "(") return CONSTANTS.get(token) ?? Number(token);
    const value = sum();
    return take(")") ? value : NaN;
  }

  const value = sum();
  return tokens.length ? NaN : value;
}
