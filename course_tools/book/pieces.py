"""The pieces of HTML in templates/pieces.html.j2."""

from jinja2 import Environment, FileSystemLoader

from course_practice import markup

from .folders import BOOK

_TEMPLATES = Environment(loader=FileSystemLoader(BOOK / "templates"), autoescape=True, trim_blocks=True)
_TEMPLATES.filters["markdown"] = markup.to_html


def render(macro: str, *arguments: object) -> str:
    macros = _TEMPLATES.get_template("pieces.html.j2").module
    return str(getattr(macros, macro)(*arguments)).strip()
