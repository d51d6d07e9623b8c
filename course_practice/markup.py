"""Markdown and its formulas as HTML that needs no script and no other file. Every view uses this."""

import html
import re
from base64 import b64encode
from collections.abc import Callable, Collection
from mimetypes import guess_type
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Comment
from math_core import LatexError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .formulas import Formulas

STYLE = Path(__file__).with_name("formulas.css").read_text(encoding="utf-8")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:|//|#|$", re.IGNORECASE)  # an address that names no file here
_PUNCTUATED = re.compile(r"<math>(?:(?!</?math).)*</math>[.,;:?)]+")  # a line may break after any <math>
_IN_HTML = re.compile(r"(?s:<(code|pre|script|style)\b.*?</\1>)|(?<!\\)(\$\$?)((?:(?!</)[^$])+)\2")


def mathml(latex: str, display: bool) -> str:
    try:
        return Formulas().mathml(latex, display)
    except LatexError as error:
        raise ValueError(f"The formula ${latex}$ cannot be typeset: {error}") from None


def to_html(text: str, *, inline: bool = False, formula: Callable[[str, bool], str] = mathml) -> str:
    """A question's Markdown, in which HTML is only text. A notebook's goes through a Page.

    `inline` leaves out the <p> around one paragraph. `formula` gets LaTeX, and whether it is displayed.
    """
    page = MarkdownWithMath(renderer=_Renderer(formula, escape=True)).render(text).strip()
    is_paragraph = page.count("<p>") == 1 and page.startswith("<p>") and page.endswith("</p>")
    return page[3:-4] if inline and is_paragraph else page


class Page:
    """Converts the pieces of one page, in order. `faults` says what could not be shown.

    Images are read from `folder`. Links to the notebooks named in `neighbors` lead to their pages, and links
    to other files become plain text.
    """

    def __init__(self, folder: Path = Path(), neighbors: Collection[str] = ()) -> None:
        self.folder, self.neighbors = folder, neighbors
        self.faults: list[str] = []
        self._formulas = Formulas()
        self._markdown = MarkdownWithMath(renderer=_Renderer(self._formula, escape=False))

    def markdown(self, text: str, attachments: dict[str, Any] | None = None) -> BeautifulSoup:
        return self.html(
            _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', self._markdown.render(text)), attachments
        )

    def html(self, text: str, attachments: dict[str, Any] | None = None) -> BeautifulSoup:
        tree = BeautifulSoup(text, "html.parser")
        for comment in tree.find_all(string=lambda piece: isinstance(piece, Comment)):
            comment.extract()  # its author takes it for hidden
        for heading in tree.select("h1, h2, h3, h4, h5, h6"):
            heading.attrs.setdefault("id", heading.text.replace(" ", "-"))  # as Jupyter spells it
        for image in tree.select("img[src]"):
            image["src"] = self._embedded(str(image["src"]), attachments or {})
        for link in tree.select("a[href]"):
            if not _ELSEWHERE.match(address := str(link["href"])):
                file, mark, fragment = address.partition("#")
                target = PurePosixPath(unquote(file))
                if target.suffix == ".ipynb" and target.stem in self.neighbors:
                    link["href"] = f"{quote(target.stem)}.html{mark}{fragment}"
                else:
                    link.unwrap()
        return tree

    def _formula(self, latex: str, display: bool) -> str:
        latex = re.sub(r"&(lt|gt|amp);", lambda entity: html.unescape(entity[0]), latex)
        try:
            return self._formulas.mathml(latex, display)
        except LatexError as error:
            self.faults.append(f"${latex}$ is shown as typed. {error}")
            return f'<code class="latex">{html.escape(latex)}</code>'

    def _embedded(self, address: str, attachments: dict[str, Any]) -> str:
        name, kind = unquote(address), guess_type(address)[0] or ""
        if address.startswith("attachment:"):
            for kind, data in attachments.get(name.removeprefix("attachment:"), {}).items():
                is_text = data.lstrip().startswith("<")  # an SVG may be saved as it is
                return f"data:{kind};base64,{b64encode(data.encode()).decode() if is_text else data}"
        elif _ELSEWHERE.match(address):
            return address
        elif kind.startswith("image/") and (self.folder / name).is_file():
            return f"data:{kind};base64,{b64encode((self.folder / name).read_bytes()).decode()}"
        self.faults.append(f"There is no image {name}.")
        return address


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
        if re.match(r"\s*</?(details|summary)\b", text):  # and a fold's words are Markdown too
            parser = MarkdownWithMath(renderer=self)
            return self(parser.inline(text, {"ref_links": {}}), parser.block.state_cls())
        return _IN_HTML.sub(lambda m: self.formula(m[3], m[2] == "$$") if m[2] else m[0], text) + "\n"
