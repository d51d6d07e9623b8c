"""The menus that choose a table, its columns and a model. Each new choice gets a new demo."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..live import Demo, cell_id, close_widget, draw_lock, keep_running, show_live
from ..tables import MAX_LABELS, Column, convert, find, guess_types, read_sheet, sheet_names
from ._opening import first_guess, is_classified
from ._options import NAMES, START, make_options, read_options, set_options
from ._pictures import make_demo
from ._preview import preview, spell
from ._problems import PENGUINS, Problem, Source
from ._script import MODELS
from ._upload import Upload

REST = "all the rest"
READING = ["sheet", *NAMES, "merge spellings"]
_shown: dict[str | None, "Workbench"] = {}  # by cell


class Workbench:
    """Fit the course's models to a table, with menus. Put it last in a cell to show it.

    Parameters
    ----------
    path : a text file, an .xlsx workbook, a pandas DataFrame or a dict of columns. Without it, the penguins.
    decimal, **options : header, missing, encoding, sheet, skip, dayfirst and summary, as for `read_table`,
        except that summary rows are skipped by default. Each also has a control.

    Attributes
    ----------
    menus : the controls, by name.
    demo, code : the current fit, and plain code that reproduces it.
    note : the count of the rows that were used, or the reason why there is no fit.

    Examples
    --------
    >>> bench = Workbench({"x": range(12), "y": [k**2 for k in range(12)]})
    >>> bench.note
    'Using 12 of 12 rows. Dropped for missing values: 0.'
    >>> bench.close()
    """

    def __init__(self, path: str | Path | Any = "", decimal: str | None = None, **options: Any):
        self._data: Any = None
        self._variable, self._sheet, self._sample = "data", options.get("sheet"), 0
        if hasattr(path, "items"):
            # The printed code calls the table by the name that it has in the student's notebook.
            names = [name for name, thing in sys._getframe(1).f_locals.items() if thing is path]
            self._variable = next((name for name in names if name.isidentifier() and name[0] != "_"), "data")
            self._data, path = path, ""
        elif not isinstance(path, str | Path):
            path = find(path)
        self.menus: dict[str, Any] = {
            "path": widgets.Text(str(path), placeholder="then press Enter", continuous_update=False),
            "sheet": widgets.Dropdown(),
            **make_options({"decimal": decimal or None, **options}),
            "merge spellings": widgets.Checkbox(True, indent=False),
            "inputs": widgets.SelectMultiple(rows=4),
            **{name: widgets.Dropdown() for name in ("target", "task", "orange", "blue", "model")},
        }
        self.source: Source | None = None
        self.demo: Demo | None = None
        self.note = self.code = ""
        self._path, self._busy, self._picked = "", False, False
        self.upload = Upload(saved=self.open, failed=self._refuse)
        self._note, self._stage = widgets.HTML(), widgets.VBox().add_class("course-workbench-stage")
        self._preview = widgets.HTML().add_class("course-workbench-preview")
        self._code = widgets.HTML().add_class("course-workbench-code")
        for name, menu in self.menus.items():
            menu.description = "or a path" if name == "path" else name
            menu.observe(lambda _, name=name: self._update(name), "value")
        rest = _row([self.menus[name] for name in ("target", "task", "orange", "blue", "model")])
        rest.layout.flex = "1 1 20em"
        self._choices = _row([self.menus["inputs"], rest])
        self._options = _row([self.menus[name] for name in READING]).add_class("course-workbench-options")
        parts = [_row([self.upload, self.menus["path"]]), self._options, self._preview, self._choices]
        parts += [self._note, self._stage, self._code]
        self.widget = widgets.VBox(parts, _dom_classes=["course-workbench"])
        self._update("path")

    def open(self, path: str | Path) -> None:
        """Read this file afresh. An empty path goes back to the penguins, or to the table that was given."""
        with self._quietly():
            self.menus["path"].value = str(path)
        self._update("path")

    def close(self) -> None:
        self._clear()
        close_widget(self.widget)

    def _ipython_display_(self) -> None:
        old, _shown[cell_id()] = _shown.get(cell_id()), self
        if old and old is not self:  # the cell was run again
            old.close()
        show_live(self.widget, self.demo.still() if self.demo else self.note)

    def _update(self, changed: str) -> None:
        """Refill the menus that depend on the one that changed, then fit."""
        if self._busy:
            return
        with draw_lock, self._quietly():
            self._picked |= changed in ("target", "inputs", "task")
            try:
                if changed in ("path", *READING):
                    self._read(changed)
                if self.source:
                    self._offer(self.source.columns[self.menus["target"].value], changed)
                    self._fit(self.source)
            except (ValueError, OSError) as error:
                self._say(str(error))
            self._show_what_applies()

    def _read(self, changed: str) -> None:
        before, self.source, self._preview.value = self.source, None, ""
        typed = self.menus["path"].value.strip().strip("\"'")  # a copied path often comes in quotes
        old, self._path = self._path, typed
        origin = find(typed or PENGUINS).resolve() if typed or self._data is None else self._variable
        if changed == "path":
            sheet, self._sheet = self._sheet, None
            kept = self.menus["sheet"].value
            self._fill("sheet", [], None)  # in case the workbook cannot be opened
            if sheets := sheet_names(origin) if isinstance(origin, Path) else []:
                sheet = sheet or (kept if kept in sheets else sheets[0])
                self._fill("sheet", list(dict.fromkeys([*sheets, sheet])), sheet)
        source = None
        if old and _original(old) != _original(typed):
            # One file's options would misread the next. A corrected copy shows itself by its column names.
            with suppress(ValueError):
                source = self._load(origin) if before and before.options["header"] is not False else None
            if not (source and before and list(source.columns) == list(before.columns)):
                source, self.menus["merge spellings"].value = None, True
                set_options(self.menus, START)
        source = source or self._load(origin)
        self._preview.value = preview(source.sheet, source.columns.values(), is_open=origin != PENGUINS)
        names = list(source.columns)
        if len(names) < 2:
            raise ValueError(
                "Only one column was found, and a fit needs a target and an input. If there are more, "
                'put a line such as "sep=:" at the top of the file, to name their separator.'
            )
        self.source = source
        is_corrected = self._picked and names == list(self.menus["target"].options)
        if not is_corrected:  # a corrected file keeps the student's choices
            self._picked, (target, inputs) = False, first_guess(source, self._sample)
            self._fill("target", names, target)
            self._fill("inputs", names, inputs)

    def _load(self, origin: Path | str) -> Source:
        options, merge = read_options(self.menus), self.menus["merge spellings"].value
        sheet = read_sheet(origin if isinstance(origin, Path) else self._data, options)
        options["types"] = {name: t for name, t in guess_types(sheet).items() if merge or t != "category"}
        return Source(origin, options, sheet, convert(sheet, options))

    def _offer(self, target: Column, changed: str) -> None:
        value = {name: menu.value for name, menu in self.menus.items()}
        if changed == "target" or (changed in ("path", *READING) and not self._picked):
            value["task"] = "classification" if is_classified(target) else "regression"
            self._fill("task", ["regression", "classification"], value["task"])
        classify = value["task"] == "classification"
        models = list(MODELS)[1:] if classify else list(MODELS)[:1]
        self._fill("model", models, value["model"] if value["model"] in models else models[0])
        usable = classify and len(target.labels) > 1 and target.repeats
        for name in ("orange", "blue"):
            self.menus[name].layout.display = None if usable else "none"
        if classify and not usable:
            raise ValueError(
                f'Column "{target.name}" has {len(target.labels):,} different value(s) in '
                f"{np.sum(target.codes >= 0):,} rows, and classification needs 2 to {MAX_LABELS} classes "
                f"that repeat. Pick another target{', or regression' * target.is_numeric}."
            )
        if classify:
            names, counts = list(map(spell, target.labels)), np.bincount(target.codes[target.codes >= 0])
            common = [name for name, n in zip(names, counts) if len(names) == 2 or n >= counts.max() / 2]
            orange = value["orange"] if value["orange"] in names else common[-1]
            blues = [REST] * (len(names) > 2) + [name for name in names if name != orange]
            self._fill("orange", names, orange)
            self._fill("blue", blues, value["blue"] if value["blue"] in blues else blues[0])

    def _fit(self, source: Source) -> None:
        value, classes = {name: menu.value for name, menu in self.menus.items()}, None
        if value["task"] == "classification":
            labels = {spell(label): label for label in source.columns[value["target"]].labels}
            positive = labels.pop(value["orange"])
            classes = [labels[value["blue"]]] if value["blue"] in labels else list(labels.values()), positive
        inputs = [name for name in source.columns if name in value["inputs"] and name != value["target"]]
        problem = Problem(source, inputs, value["target"], classes)
        demo = make_demo(problem, value["model"], self._sample)

        def write_code(_change: object = None) -> None:
            self.code, self._sample = problem.code(value["model"], demo.values), demo.values["sample"]
            self._code.value = f"The code for this fit. Click it to select it.<pre>{escape(self.code)}</pre>"

        file = f"{source.origin.name}: " if isinstance(source.origin, Path) else ""
        self._say(file + problem.account, demo)
        for control in demo.controls.values():
            control.observe(write_code, "value")
        write_code()

    def _show_what_applies(self) -> None:
        source, menus = self.source, self.menus
        columns = source.columns.values() if source else []
        for widget, applies in [
            (self._choices, source),
            (menus["sheet"], menus["sheet"].options),
            (menus["encoding"], not menus["sheet"].options),
            (menus["dayfirst"], any(column.asked == "date" for column in columns)),
            (menus["summary"], source and source.sheet.summaries or menus["summary"].value != "skip"),
            (
                menus["merge spellings"],
                any(c.variants for c in columns) or not menus["merge spellings"].value,
            ),
        ]:
            widget.layout.display = None if applies else "none"

    def _say(self, note: str, demo: Demo | None = None) -> None:
        self._clear()
        self.note, self.demo, role = note, demo, "status" if demo else "alert"
        self._note.value = f'<div class="course-workbench-note" role="{role}">{escape(note)}</div>'
        if demo:
            self._stage.children = [demo.widget]
            keep_running(demo, self.widget.model_id)  # so that the check before a class tours it

    def _refuse(self, note: str) -> None:
        with draw_lock:
            self.source, self._preview.value = None, ""
            self._show_what_applies()
            self._say(note)

    def _clear(self) -> None:
        self._stage.children, self.code, self._code.value = [], "", ""
        if self.demo:
            self.demo.close()
            self.demo = None

    def _fill(self, name: str, options: list[str], value: object) -> None:
        if list(self.menus[name].options) != options:
            self.menus[name].options = options
        self.menus[name].value = value

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Menus that are set inside this block start no update of their own."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False


def _original(path: str) -> str:
    """An upload or a download that would replace data.csv is saved as data (2).csv."""
    return re.sub(r" \(\d+\)", "", Path(path).name)


def _row(children: Sequence[widgets.Widget]) -> widgets.Box:
    return widgets.Box(children, _dom_classes=["course-workbench-row"])
