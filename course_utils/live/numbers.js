// Read a typed number, or a small calculation, as its writer meant it. What could mean something else is not read at
// all, so that the caller asks again. Nothing is run as code.

const LONGEST = 100; // characters
const FUNCTIONS = new Map(Object.entries({ sqrt: Math.sqrt, exp: Math.exp, ln: Math.log }));
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E }));

const EQUALS = /[=＝≈~]/;
const SUPERSCRIPT = /[⁻⁰¹²³⁴-⁹]+/g;
const FRACTION_SIGN = /((?<![\d.,/^])\d+)? ?([¼-¾⅐-⅞])/g; // ½, or 1½
const MIXED_NUMBER = /(?<![\d.,/^])(\d+) +([1-9]\d?)\/(\d+)(?![\d.,^])/g; // 1 1/2
const SPACED_THOUSANDS = /(?<![\d.,^])[1-9]\d{0,2}([ ']\d{3})+(?!\d)/g; // 12 000
const SPACED_DECIMALS = /[.,]\d{3}( \d{3})+(?!\d)/g; // 0.000 125
const COMMA_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g; // 12,000
const TOKEN = /[\d.]+(e[-+]?\d+)?|sqrt|exp|ln|pi|\S/g;

const DOUBTFUL_AS_TYPED = [
  /[<>!]=/, // >= 3 is a bound
  /\d~\d/, // 3~4 is a range
  /[₀-₉][^=≈]*$/, // 1¹/₂
  /[¼-¾⅐-⅞]\d/, // ½5
  /(?<![\d.,])\d+·\d+(?![\d.,^⁻⁰¹²³⁴-⁹])/, // 3·5 is 3.5 in some hands
  /^\s*E\s*[-−+]/, // E-3
];
const DOUBTFUL = [
  /[\d.] +e *[-+^(\d]/, // 1.5 E-3 and 1.5 e^-3: a power of ten, or Euler's number?
  /[\d.]e(?![-+]?\d) *[-+^(\d]/, // 1.5e -3 and 1.5e^-3
  /\* *e *[-+]/, // 1.5*E-3
  /(?<![\d.,])10-\d+$|\* *10 *[-+] *\d+$/, // 10-4 and 1.5x10-3 may have lost a ^
  /[\d.%)ie] +\(/, // 0.5 (1/2): a product, or the same number again?
  /[\d.%ie]\([-\d.,/ ]*\)/, // 0.5(1/2) and 0.3(3)
  /\d \d{3}\//, // 2 100/300: thousands, or a mixed number?
  /\^ *-?1 *\//, // 2^1/2
  /[/^] *-?[\d.,]+ *%/, // 1/2%
  /\+-/, // 3+-0.1
  /^\(-?\d+,\d+\)$/, // (1,2) is a point
];

// Every value that the text may mean: none if it is unreadable or doubtful, and two for "1,414".
export function readings(typed) {
  if (typed.length > LONGEST) return [];
  if (DOUBTFUL_AS_TYPED.some((pattern) => pattern.test(typed))) return [];

  const sides = typed.split(EQUALS); // "w = 1/2 = 0.5"
  const steps = sides.slice(1, -1);
  const isSecondAnswer = (step) => /^\s*[-−]?[\d.]/.test(step) && readSide(step).length === 0; // "w = 1, b = 2"
  if (steps.some(isSecondAnswer)) return [];
  return readSide(sides.at(-1));
}

// So many significant digits: 10000 and 1e-8, not 1.00e+4. `format_number` in _controls.py has the same rule.
export function formatNumber(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const isPlain = size === 0 || (size >= 1e-4 && size < 1e6);
  return isPlain ? String(rounded) : rounded.toExponential().replace("+", "");
}

function readSide(side) {
  const plain = withPlainSymbols(side);
  if (DOUBTFUL.some((pattern) => pattern.test(plain))) return [];

  const text = plain
    .replace(MIXED_NUMBER, mixedAsDecimal)
    .replace(SPACED_THOUSANDS, (number) => number.replace(/[ ']/g, ""))
    .replace(SPACED_DECIMALS, (digits) => digits.replaceAll(" ", ""));
  const withoutThousands = text.replace(COMMA_THOUSANDS, (number) => number.replaceAll(",", ""));
  const values = [text, withoutThousands].map((version) => calculate(version.replace(/,(?=\d)/g, ".")));
  return [...new Set(values)].filter(Number.isFinite);
}

function withPlainSymbols(text) {
  return text
    .replace(SUPERSCRIPT, "^($&)")
    .replace(FRACTION_SIGN, signAsDecimal)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, " ")
    .replace(/[−–—‐]/g, "-")
    .replace(/[×·⋅]/g, "*")
    .replace(/(?<=\d) *x *(?=\d)/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace(/√/g, "sqrt")
    .replace(/π/g, "pi")
    .replace(/\*\*/g, "^")
    .trim();
}

function signAsDecimal(_, whole, sign) {
  const [top, bottom] = sign.normalize("NFKC").split("⁄");
  return ` ${Number(whole ?? 0) + top / bottom}`; // the space keeps it apart from a number before it
}

function mixedAsDecimal(text, whole, top, bottom) {
  const fraction = top / bottom;
  return fraction < 1 ? String(Number(whole) + fraction) : text;
}

// NaN unless the whole text is one calculation.
function calculate(text) {
  const tokens = text.match(TOKEN) ?? [];

  function take(token) {
    if (tokens[0] !== token) return false;
    tokens.shift();
    return true;
  }

  // Does a factor follow with no sign before it, as in 2π?
  function factorFollows() {
    return tokens[0] === "(" || FUNCTIONS.has(tokens[0]) || CONSTANTS.has(tokens[0]);
  }

  function sum() {
    let value = product();
    while (true) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  function product() {
    let value = signed();
    while (true) {
      if (take("/")) {
        value /= signed();
        if (factorFollows()) return doubtful(); // 1/2√2
      } else if (take("*") || factorFollows()) {
        value *= signed();
      } else {
        return value;
      }
    }
  }

  function signed() {
    if (take("-")) return -signed();
    take("+");
    const base = atom();
    if (take("%")) return base / 100;
    if (!take("^")) return base;
    const isBracketed = tokens[0] === "(";
    const exponent = signed();
    if (!isBracketed && factorFollows()) return doubtful(); // e^2π
    return base ** exponent;
  }

  function atom() {
    const token = tokens.shift();
    if (FUNCTIONS.has(token)) return FUNCTIONS.get(token)(argumentOf(token));
    if (CONSTANTS.has(token)) return CONSTANTS.get(token);
    if (token === "(") {
      const value = sum();
      return take(")") ? value : doubtful();
    }
    const number = Number(token);
    return Number.isNaN(number) ? doubtful() : number;
  }

  // With no brackets, it must be clear where the argument ends. It is in √3/2 and √2√3, by custom.
  function argumentOf(name) {
    const isBracketed = tokens[0] === "(";
    const value = atom();
    if (isBracketed || FUNCTIONS.has(tokens[0])) return value;
    if (factorFollows() || tokens[0] === "^") return doubtful(); // √2π, ln 2^3
    if (tokens[0] === "/" && name !== "sqrt") return doubtful(); // ln 3/2
    return value;
  }

  // NaN alone would not do, since NaN^0 is 1.
  let isDoubtful = false;
  function doubtful() {
    isDoubtful = true;
    return NaN;
  }

  const value = sum();
  return isDoubtful || tokens.length > 0 ? NaN : value;
}
