"""Markdown and its formulas as HTML that needs no script and no other file. Every view uses this."""

import html
import re
from base64 import b64encode
from collections.abc import Callable, Collection
from mimetypes import guess_type
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Comment, Tag
from math_core import LatexError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .formulas import Formulas

STYLE = Path(__file__).with_name("formulas.css").read_text(encoding="utf-8")

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:|//|#|$", re.IGNORECASE)  # an address that names no file here
_FORMULA = r"<math>(?:(?!</?math).)*</math>"
_OPENING_SIGN = r'(?:\(|(?<!\S)(?:"|&quot;))'
_CLOSING_SIGN = r'(?:[.,;:?)]|"|&quot;)'
_FORMULA_AND_PUNCTUATION = re.compile(f"{_OPENING_SIGN}{_FORMULA}{_CLOSING_SIGN}*|{_FORMULA}{_CLOSING_SIGN}+")
_MARKDOWN_SIGN = re.compile(r"[][\\|<>*_`$&#~]")
_FOLD_TAG = re.compile(r"\s*</?(details|summary)\b")
_ESCAPED_IN_LATEX = re.compile(r"&(lt|gt|amp);")
_CODE_OR_FORMULA = re.compile(
    r"""
    <(?P<tag>code|pre|script|style)\b .*? </(?P=tag)>   # code, in which a dollar sign is only that
    | (?<!\\) (?P<dollars>\$\$?)
      (?P<latex>(?: (?!</) [^$] )+)                     # a formula ends before its element does
      (?P=dollars)
    """,
    re.VERBOSE | re.DOTALL,
)
# The place just before a sign that would make a block of a line of Markdown.
_BEFORE_BLOCK_SIGN = re.compile(
    r"""
    \d+ (?= [.)] (\s|$) )            # a numbered list
    | (?= [-+*] (\s|$) )             # a list
    | (?= [>\#] )                    # a quotation or a heading
    | (?= [-*_\s]{3,} $ )            # a rule
    | (?= ~~~ | ```[^`]*$ )          # code
    | (?= \[ [^]]* \]: )             # the definition of a link
    """,
    re.VERBOSE,
)


def mathml(latex: str, display: bool) -> str:
    try:
        return Formulas().mathml(latex, display)
    except LatexError as error:
        raise ValueError(f"The formula ${latex}$ cannot be typeset: {error}") from None


def to_html(text: str, *, inline: bool = False, formula: Callable[[str, bool], str] = mathml) -> str:
    """A question's Markdown, in which HTML is only text. A notebook's goes through a Page.

    `inline` is for a prompt, an option or a message: see `as_phrase`. One paragraph then gets no <p>.
    `formula` gets LaTeX, and whether it is displayed.
    """
    if inline:
        text = as_phrase(text)
    page = MarkdownWithMath(renderer=_Renderer(formula, escape=True)).render(text).strip()
    page = _keep_punctuation_with_formulas(page)
    is_one_paragraph = page.count("<p>") == 1 and page.startswith("<p>") and page.endswith("</p>")
    if inline and is_one_paragraph:
        return page.removeprefix("<p>").removesuffix("</p>")
    return page


def _keep_punctuation_with_formulas(page: str) -> str:
    """A line may break on either side of any <math>, which would strand a bracket or a period."""
    return _FORMULA_AND_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', page)


def verbatim(text: str) -> str:
    """Markdown that shows this very text, on one line."""
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", " ".join(text.split()))


def as_phrase(text: str) -> str:
    """Markdown in which one line is only words: "> 0" is no quotation, and "- 1" or "1." is no list."""
    line = text.strip()
    if "\n" in line:
        return text
    before_sign = _BEFORE_BLOCK_SIGN.match(line)
    if not before_sign:
        return line
    return line[: before_sign.end()] + "\\" + line[before_sign.end() :]


class Page:
    """Converts the pieces of one page, in order. `faults` says what could not be shown.

    Images are read from `folder`. Links to the notebooks named in `neighbors` lead to their pages, and links
    to other files become plain text.
    """

    def __init__(self, folder: Path = Path(), neighbors: Collection[str] = ()) -> None:
        self.folder = folder
        self.neighbors = neighbors
        self.faults: list[str] = []
        self._formulas = Formulas()
        self._markdown = MarkdownWithMath(renderer=_Renderer(self._formula, escape=False))

    def markdown(self, text: str, attachments: dict[str, Any] | None = None) -> BeautifulSoup:
        page = _keep_punctuation_with_formulas(self._markdown.render(text))
        return self.html(page, attachments)

    def html(self, text: str, attachments: dict[str, Any] | None = None) -> BeautifulSoup:
        tree = BeautifulSoup(text, "html.parser")
        for comment in tree.find_all(string=lambda piece: isinstance(piece, Comment)):
            comment.extract()  # its author takes it for hidden
        for heading in tree.select("h1, h2, h3, h4, h5, h6"):
            heading.attrs.setdefault("id", heading.text.replace(" ", "-"))  # as Jupyter spells it
        for image in tree.select("img[src]"):
            image["src"] = self._embedded(str(image["src"]), attachments or {})
        for link in tree.select("a[href]"):
            self._redirect(link)
        return tree

    def _redirect(self, link: Tag) -> None:
        address = str(link["href"])
        if _ELSEWHERE.match(address):
            return
        file, hash_sign, fragment = address.partition("#")
        target = PurePosixPath(unquote(file))
        if target.suffix == ".ipynb" and target.stem in self.neighbors:
            link["href"] = f"{quote(target.stem)}.html{hash_sign}{fragment}"
        else:
            link.unwrap()

    def _formula(self, latex: str, display: bool) -> str:
        latex = _ESCAPED_IN_LATEX.sub(lambda entity: html.unescape(entity[0]), latex)
        try:
            return self._formulas.mathml(latex, display)
        except LatexError as error:
            self.faults.append(f"${latex}$ is shown as typed. {error}")
            return f'<code class="latex">{html.escape(latex)}</code>'

    def _embedded(self, address: str, attachments: dict[str, Any]) -> str:
        """An image's address, with the image itself in it if that is an attachment or a file."""
        name = unquote(address)
        if address.startswith("attachment:"):
            embedded = _attachment_as_address(attachments.get(name.removeprefix("attachment:"), {}))
        elif _ELSEWHERE.match(address):
            return address
        else:
            embedded = _file_as_address(self.folder / name)
        if embedded is None:
            self.faults.append(f"There is no image {name}.")
            return address
        return embedded


def _attachment_as_address(data_by_type: dict[str, str]) -> str | None:
    if not data_by_type:
        return None
    media_type, data = next(iter(data_by_type.items()))
    if data.lstrip().startswith("<"):  # an SVG may be saved as it is
        data = b64encode(data.encode()).decode()
    return f"data:{media_type};base64,{data}"


def _file_as_address(path: Path) -> str | None:
    media_type = guess_type(path)[0] or ""
    if not media_type.startswith("image/") or not path.is_file():
        return None
    return f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}"


class _Renderer(IPythonRenderer):
    def __init__(self, formula: Callable[[str, bool], str], escape: bool) -> None:
        super().__init__(escape=escape, exclude_anchor_links=True)
        self.formula = formula

    def inline_math(self, body: str) -> str:
        return self.formula(body, False)

    def block_math(self, body: str) -> str:
        return self.formula(body, True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Left for Page to embed, as an <img> in the text is."""
        return super(IPythonRenderer, self).image(text, url, title)

    def block_html(self, text: str) -> str:
        """Markdown does not look inside HTML, but a notebook shows the formulas there."""
        if self._escape:
            return super().block_html(text)
        if _FOLD_TAG.match(text):  # and a fold's words are Markdown too
            parser = MarkdownWithMath(renderer=self)
            return self(parser.inline(text, {"ref_links": {}}), parser.block.state_cls())
        return _CODE_OR_FORMULA.sub(self._typeset_unless_code, text) + "\n"

    def _typeset_unless_code(self, found: re.Match[str]) -> str:
        if found["tag"]:
            return found[0]
        return self.formula(found["latex"], found["dollars"] == "$$")
