"""The controls that say how to read a file. Each has the name of the option of read_table that it sets."""

import csv
import re
from typing import Any

import ipywidgets as widgets

from ..tables import CHOICES, DEFAULTS, check_options

ENCODINGS = ["utf-8", "cp1252", "cp1250", "cp1251", "utf-16", "mac_roman", "gb18030", "shift_jis"]
START = DEFAULTS | {"summary": "skip"}
_LABELS = {
    "header": ["as the file shows", "True: has names", "False: no names"],
    "decimal": ["as the file shows", "point: 1.5", "comma: 1,5"],
    "dayfirst": ["as the file shows", "True: 31/12", "False: 12/31"],
    "summary": ["refuse", "skip", "keep"],
}
_LISTS = {"missing": "such as ***, -999", "skip": "rows, such as 2, 9"}
NAMES = [*_LISTS, *_LABELS, "encoding"]


def make_options(given: dict[str, Any]) -> dict[str, Any]:
    unknown = given.keys() - {*NAMES, "sheet"}
    if unknown:
        raise TypeError(f"Workbench has no option {unknown.pop()!r}; it has {[*NAMES, 'sheet']}.")
    options = START | given
    check_options(options)
    menus = {name: widgets.Text(placeholder=hint, continuous_update=False) for name, hint in _LISTS.items()}
    for name, labels in _LABELS.items():
        values = [_menu_value(choice) for choice in CHOICES[name]]
        menus[name] = widgets.Dropdown(options=list(zip(labels, values)))
    encodings = list(ENCODINGS)
    if options["encoding"] not in encodings:
        encodings.append(options["encoding"])
    menus["encoding"] = widgets.Dropdown(options=encodings)
    set_options(menus, options)
    return menus


def set_options(menus: dict[str, Any], options: dict[str, Any]) -> None:
    for name in NAMES:
        if name in _LISTS:
            menus[name].value = _list_as_text(options[name])
        else:
            menus[name].value = _menu_value(options[name])


def read_options(menus: dict[str, Any]) -> dict[str, Any]:
    """All the keywords of read_table."""
    options = dict(START)
    for name in [*NAMES, "sheet"]:
        if menus[name].value != "":
            options[name] = menus[name].value
    options["skip"] = _read_row_numbers(menus["skip"].value)
    options["missing"] = _read_marks(menus["missing"].value)
    return options


def _read_row_numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[\d\s,\[\]]*", text):
        raise ValueError("skip takes row numbers with commas between them, such as 2, 9.")
    return [int(number) for number in re.findall(r"\d+", text)]


def _read_marks(text: str) -> list[str]:
    text = text.strip()
    if text.startswith('["') and text.endswith('"]'):  # as a refusal writes it
        text = text[1:-1]
    marks = next(csv.reader([text], skipinitialspace=True))
    return [mark.strip() for mark in marks]


def _list_as_text(value: Any) -> str:
    items = [value] if isinstance(value, str | int | float) else value
    texts = [str(item) for item in items]
    return ", ".join(f'"{text}"' if "," in text else text for text in texts)


def _menu_value(value: object) -> object:
    return "" if value is None else value  # to a menu, None means that nothing is selected
