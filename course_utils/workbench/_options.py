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
    if unknown := given.keys() - {*NAMES, "sheet"}:
        raise TypeError(f"Workbench has no option {unknown.pop()!r}; it has {[*NAMES, 'sheet']}.")
    check_options(options := START | given)
    menus = {name: widgets.Text(placeholder=hint, continuous_update=False) for name, hint in _LISTS.items()}
    for name, labels in _LABELS.items():
        menus[name] = widgets.Dropdown(options=list(zip(labels, map(_shown, CHOICES[name]))))
    menus["encoding"] = widgets.Dropdown(options=list(dict.fromkeys([*ENCODINGS, options["encoding"]])))
    set_options(menus, options)
    return menus


def set_options(menus: dict[str, Any], options: dict[str, Any]) -> None:
    for name in NAMES:
        value = options[name]
        if name in _LISTS:
            items = map(str, [value] if isinstance(value, str | int | float) else value)
            value = ", ".join(f'"{item}"' if "," in item else item for item in items)
        menus[name].value = _shown(value)


def read_options(menus: dict[str, Any]) -> dict[str, Any]:
    """All the keywords of read_table."""
    options = START | {name: menus[name].value for name in [*NAMES, "sheet"] if menus[name].value != ""}
    if not re.fullmatch(r"[\d\s,\[\]]*", menus["skip"].value):
        raise ValueError("skip takes row numbers with commas between them, such as 2, 9.")
    typed = re.sub(r'^\[(".*")\]$', r"\1", menus["missing"].value.strip())  # as a refusal writes it
    missing = [mark.strip() for mark in next(csv.reader([typed], skipinitialspace=True))]
    return options | {"missing": missing, "skip": list(map(int, re.findall(r"\d+", menus["skip"].value)))}


def _shown(value: object) -> object:
    return "" if value is None else value  # to a menu, None means that nothing is selected
