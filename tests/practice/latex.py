r"""Works out the LaTeX that a student is shown, with numbers for its symbols.

`symbols` maps a piece of LaTeX to its meaning. Any piece will do, such as r"\hat y", r"w^*" or
r"\frac{\partial E}{\partial b}", and the longest that matches is taken.

- A number, a vector (a column) or a matrix. x_n and \Phi_{nj} count from 1, and X_n is row n as a column.
- A dict, for other subscripts: dict(enumerate(w)) has a w_0.
- A function, as in E(w) or k(x, z), or a list of them, as in \phi_j(x).
- A range, for an index. \sum_n runs over it, and a claim that leaves it free must hold for each value.
- Under the key OUTCOMES, a list of equally likely dicts of symbols. \mathbb E[…] and \operatorname{Var}[…]
  run over them, and a claim that leaves one of their symbols free must hold for each.

It reads + - / \cdot \times \frac \sqrt, powers (with ^\top, ^{-1} and ^{-\top}), |…|, \|…\| (with _1),
tuples (as vectors), \sum \prod \max \min (with _n, _{m \ne n} or _{j=1}^{M}), the FUNCTIONS, chains of
RELATIONS, commas or \text{and} between claims, \Rightarrow and \iff. A sum ends at the next + or -, and
"/" divides by all the factors that follow it. Anything else is an error, and never a false claim.
"""

import re
from functools import cache, reduce

import numpy as np

OUTCOMES = "outcomes"
TOLERANCE = 1e-6
TOKEN = re.compile(r"\\(?:text|operatorname|mathrm)\{[^}]*\}|\\[a-zA-Z]+|\\.|\S")
ONLY_FOR_THE_EYE = re.compile(r"\\(left|right|[bB]igg?[lr]?|q?quad|displaystyle|textstyle|[,;! ])|[~&]")
SYNONYMS = {r"\tfrac": r"\frac", r"\dfrac": r"\frac", r"\leq": r"\le", r"\geq": r"\ge", r"\neq": r"\ne"}
SYNONYMS |= {r"\lVert": r"\|", r"\rVert": r"\|", r"\lvert": "|", r"\rvert": "|", r"\times": r"\cdot"}
SYNONYMS |= {r"\Vert": r"\|", r"\vert": "|"}
SYNONYMS |= {r"\implies": r"\Rightarrow", r"\Leftrightarrow": r"\iff", r"\lt": "<", r"\gt": ">"}
BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
RELATIONS = {  # each of the difference between the sides
    "=": lambda gap: np.all(abs(gap) <= TOLERANCE),
    r"\ne": lambda gap: np.any(abs(gap) > TOLERANCE),
    r"\le": lambda gap: np.all(gap <= TOLERANCE),
    r"\ge": lambda gap: np.all(gap >= -TOLERANCE),
    "<": lambda gap: np.all(gap < -TOLERANCE),
    ">": lambda gap: np.all(gap > TOLERANCE),
}
FUNCTIONS = {r"\ln": np.log, r"\log": np.log, r"\exp": np.exp, r"\sin": np.sin, r"\cos": np.cos}
FUNCTIONS |= {r"\tanh": np.tanh, r"\operatorname{sign}": np.sign, r"\operatorname{tr}": np.trace}
FUNCTIONS |= {r"\max": max, r"\min": min}
OVER_AN_INDEX = {r"\sum": sum, r"\prod": np.prod, r"\max": max, r"\min": min}
CONJUNCTIONS = {",", r"\text{and}"}
ENDS_A_TERM = {"", "+", "-", r"\Rightarrow", r"\iff", *CONJUNCTIONS, *RELATIONS, *BRACKETS.values()}


class Meaningless(Exception):
    """The shapes do not fit, or a matrix has no inverse. A claim with such a formula is false."""


class Free(Exception):
    """A symbol has many values here. The argument lists them, each as a dict of symbols."""


@cache
def tokens(latex):
    found = []
    for token in TOKEN.findall(latex):
        if ONLY_FOR_THE_EYE.fullmatch(token):
            continue
        if token.startswith(r"\text{"):
            token = token.replace(" ", "")
        found.append(SYNONYMS.get(token, token))
        if token == "}" and found[-3:-2] == ["{"]:  # \hat{y} is \hat y
            found[-3:] = [found[-2]]
    return tuple(found)


def tidy(value):
    """A vector as a column, and a matrix of one entry as a number."""
    if not isinstance(value, np.ndarray):
        return value
    if value.size == 1:
        return value.item()
    return value.reshape(len(value), -1)


def plain(value):
    """A column as NumPy's vector, for a test's own functions."""
    return value[:, 0] if np.shape(value)[1:] == (1,) else value


def add(a, b):
    is_zero = [np.ndim(side) == 0 and side == 0 for side in (a, b)]  # 0 stands for any shape
    if np.shape(a) != np.shape(b) and not any(is_zero):
        raise Meaningless
    return a + b


def multiply(a, b):
    if np.ndim(a) == 0 or np.ndim(b) == 0:
        return a * b
    if a.shape[1] != b.shape[0]:
        raise Meaningless
    return tidy(a @ b)


def divide(a, b):
    if np.ndim(b) > 0 or b == 0:
        raise Meaningless
    return a / b


def power(base, exponent):
    if np.ndim(base) == 0:
        if (base < 0 and exponent % 1) or (base == 0 and exponent < 0):
            raise Meaningless
        return float(base) ** exponent
    if base.shape[0] != base.shape[1] or (exponent < 0 and np.linalg.matrix_rank(base) < len(base)):
        raise Meaningless
    return np.linalg.matrix_power(base, int(exponent))


def entry(whole, index):
    if isinstance(whole, dict):
        return tidy(whole[index])
    if not 1 <= index <= len(whole):
        raise Meaningless
    return tidy(whole[int(index) - 1])


class Reader:
    """Works a formula out as it reads, from left to right. Each method reads what it is named for."""

    def __init__(self, latex, symbols):
        self.latex = latex
        self.tokens = tokens(latex)
        self.place = 0
        self.bars = []  # those that are open
        self.outcomes = symbols.get(OUTCOMES, [])
        self.symbols = {tokens(name): meaning for name, meaning in symbols.items()}
        self.random = {tokens(name) for outcome in self.outcomes[:1] for name in outcome}
        self.names = sorted({*self.symbols, *self.random}, key=len, reverse=True)

    def peek(self):
        return self.tokens[self.place] if self.place < len(self.tokens) else ""

    def next(self):
        token = self.peek()
        self.place += 1
        return token

    def take(self, latex):
        wanted = tokens(latex)
        is_next = self.tokens[self.place : self.place + len(wanted)] == wanted
        if is_next:
            self.place += len(wanted)
        return is_next

    def expect(self, token):
        if self.next() != token:
            raise SyntaxError(f"Expected {token!r} as token {self.place} of {self.latex}")

    def for_each(self, choices, read):
        """Read the same stretch once for each dict of symbols."""
        start, symbols, bars = self.place, self.symbols, self.bars
        results = []
        for choice in choices:
            self.place, self.bars = start, list(bars)
            self.symbols = symbols | {tokens(name): meaning for name, meaning in choice.items()}
            results.append(read())
        self.symbols = symbols
        return results

    def claim(self):
        start, symbols = self.place, self.symbols
        try:
            return self.implication()
        except Free as free:
            self.place, self.symbols, self.bars = start, symbols, []
            return all(self.for_each(free.args[0], self.claim))

    def implication(self):
        left = self.conjunction()
        if self.take(r"\Rightarrow"):
            return self.conjunction() or not left
        if self.take(r"\iff"):
            return self.conjunction() == left
        return left

    def conjunction(self):
        truths = [self.chain()]
        while self.peek() in CONJUNCTIONS:
            self.next()
            truths.append(self.chain())
        return all(truths)

    def chain(self):
        left = self.expression()
        truths = []
        while self.peek() in RELATIONS:
            relation = RELATIONS[self.next()]
            right = self.expression()
            size = 1 + np.max(np.abs(left))
            truths.append(relation(add(left, -right) / size))
            left = right
        if not truths:
            raise SyntaxError(f"Expected a relation as token {self.place + 1} of {self.latex}")
        return all(truths)

    def expression(self):
        total = 0 if self.peek() in ("+", "-") else self.term()
        while self.peek() in ("+", "-"):
            sign = 1 if self.next() == "+" else -1
            total = add(total, sign * self.term())
        return total

    def term(self):
        result = self.factors()
        while self.take("/"):
            result = divide(result, self.factors())
        return result

    def factors(self):
        found = [self.factor()]
        while self.peek() not in {*ENDS_A_TERM, "/", *self.bars[-1:]}:
            self.take(r"\cdot")
            found.append(self.factor())
        return reduce(multiply, found)

    def factor(self):
        result = self.atom()
        while True:
            if self.take("_"):
                result = reduce(entry, self.subscripts(), result)
            elif self.take(r"^\top"):
                result = np.transpose(result)
            elif self.take(r"^{-\top}"):
                result = np.transpose(power(result, -1))
            elif self.take("^"):
                if callable(result):  # as in \sin^2 x
                    exponent = self.argument()
                    return power(self.call(result), exponent)
                result = power(result, self.argument())
            elif callable(result):
                result = self.call(result)
            else:
                return result

    def call(self, function):
        arguments = self.listed(BRACKETS[self.next()]) if self.peek() in BRACKETS else [self.factor()]
        with np.errstate(all="ignore"):
            return tidy(function(*map(plain, arguments)))

    def listed(self, closing):
        self.bars.append(closing)
        found = [self.expression()]
        while self.take(","):
            found.append(self.expression())
        self.expect(self.bars.pop())
        return found

    def subscripts(self):
        if not self.take("{"):
            return [self.argument()]
        inside = self.tokens[self.place : self.tokens.index("}", self.place)]
        if not all(token.isalnum() for token in inside):
            return self.listed("}")
        found = [self.argument() for _ in inside]
        self.expect("}")
        return found

    def argument(self):
        """What TeX takes for one: a group, or else a single token, so that \\frac12 is a half."""
        if self.peek().isdigit():
            return int(self.next())
        if self.peek() == "{":
            return self.atom()
        return self.symbol((self.next(),))

    def symbol(self, name):
        if name not in self.symbols:
            if name in self.random:
                raise Free(self.outcomes)
            raise SyntaxError(f"{' '.join(name)!r} has no meaning in {self.latex}")
        meaning = self.symbols[name]
        if isinstance(meaning, range):
            raise Free([{" ".join(name): index} for index in meaning])
        return tidy(meaning)

    def atom(self):
        for name in self.names:
            if self.tokens[self.place : self.place + len(name)] == name:
                self.place += len(name)
                return self.symbol(name)
        if self.take(r"\mathbb E"):
            return tidy(np.mean(self.for_each(self.outcomes, self.atom), axis=0))
        if self.take(r"\operatorname{Var}"):
            return tidy(np.var(self.for_each(self.outcomes, self.atom), axis=0))

        token = self.next()
        if token.isdigit():
            while self.peek().isdigit() or self.peek() == ".":
                token += self.next()
            return float(token)
        if token in BRACKETS:
            found = self.listed(BRACKETS[token])
            return found[0] if len(found) == 1 else np.vstack(found)
        if token == r"\lfloor":
            return np.floor(*self.listed(r"\rfloor"))
        if token == "|":
            return abs(*self.listed(token))
        if token == r"\|":
            entries = np.ravel(self.listed(token))
            return np.linalg.norm(entries, self.argument() if self.take("_") else 2)
        if token == r"\frac":
            return divide(self.argument(), self.argument())
        if token == r"\sqrt":
            return power(self.argument(), 0.5)
        if token in OVER_AN_INDEX and self.take("_"):
            return OVER_AN_INDEX[token](self.for_each(self.indices(), self.term))
        if token in FUNCTIONS:
            return FUNCTIONS[token]
        return {"e": np.e, r"\pi": np.pi}.get(token) or self.symbol((token,))

    def indices(self):
        is_group = self.take("{")
        name = self.next()
        if self.take("="):
            (first,) = self.listed("}")
            self.expect("^")
            values = range(int(first), int(self.argument()) + 1)
        else:
            values = self.symbols[(name,)]
            if is_group:
                self.expect(r"\ne")
                left_out = self.listed("}")
                values = [index for index in values if index not in left_out]
        return [{name: index} for index in values]


def value(latex, symbols):
    reader = Reader(latex, symbols)
    result = reader.expression()
    reader.expect("")
    return plain(result)


def is_claim(latex):
    return any(token in RELATIONS for token in tokens(latex))


def holds(latex, symbols):
    reader = Reader(latex.rstrip(".,"), symbols)
    try:
        truth = reader.claim()
    except Meaningless:
        return False
    reader.expect("")
    return truth
