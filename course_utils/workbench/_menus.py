"""The menus that choose a table, its columns and a model. Each new choice gets a new demo."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..live import Demo, cell_id, close_widget, draw_lock, keep_running, show_live
from ..tables import MAX_LABELS, Column, convert, find_file, guess_types, read_sheet, sheet_names
from ._opening import first_guess, is_classified
from ._options import NAMES, START, make_options, read_options, set_options
from ._pictures import make_demo
from ._preview import format_label, preview
from ._problems import PENGUINS, Problem, Source
from ._script import CLASSIFIERS, REGRESSORS, Classes
from ._upload import Upload

REST = "all the rest"
READING = ["sheet", *NAMES, "merge spellings"]  # the menus that say how to read the table
FITTING = ["target", "task", "orange", "blue", "model"]  # those that say, with the inputs, what to fit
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
        self._table: Any = None  # one that was given in place of a file
        self._table_name = "data"
        if hasattr(path, "items"):
            self._table = path
            self._table_name = _variable_name(path, sys._getframe(1).f_locals)
            path = ""
        elif not isinstance(path, str | Path):
            path = find_file(path)

        self.source: Source | None = None
        self.demo: Demo | None = None
        self.note = ""
        self.code = ""
        self._first_sheet = options.get("sheet")
        self._sample = 0  # kept from one demo to the next
        self._last_path = ""
        self._is_busy = False
        self._has_picked = False  # whether the student has chosen the columns or the task

        self.menus = _make_menus(str(path), {"decimal": decimal or None, **options})
        for name, menu in self.menus.items():
            menu.observe(lambda _, name=name: self._update(name), "value")
        self.upload = Upload(saved=self.open, failed=self._refuse)
        self.widget = self._lay_out()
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
        old = _shown.get(cell_id())
        _shown[cell_id()] = self
        if old and old is not self:  # the cell was run again
            old.close()
        show_live(self.widget, self.demo.still() if self.demo else self.note)

    def _lay_out(self) -> widgets.VBox:
        self._preview = widgets.HTML().add_class("course-workbench-preview")
        self._note = widgets.HTML()
        self._stage = widgets.VBox().add_class("course-workbench-stage")
        self._code = widgets.HTML().add_class("course-workbench-code")
        fitting = _row([self.menus[name] for name in FITTING])
        fitting.layout.flex = "1 1 20em"
        self._choices = _row([self.menus["inputs"], fitting])
        file = _row([self.upload, self.menus["path"]])
        reading = _row([self.menus[name] for name in READING]).add_class("course-workbench-options")
        parts = [file, reading, self._preview, self._choices, self._note, self._stage, self._code]
        return widgets.VBox(parts).add_class("course-workbench")

    def _update(self, changed: str) -> None:
        """Refill the menus that depend on the one that changed, then fit."""
        if self._is_busy:
            return
        with draw_lock, self._quietly():
            if changed in ("target", "inputs", "task"):
                self._has_picked = True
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
        """Read the table, show what was read, and offer its columns."""
        before = self.source
        self._forget_source()
        path = self.menus["path"].value.strip().strip("\"'")  # a copied path often comes in quotes
        is_another_file = self._last_path and _original_name(self._last_path) != _original_name(path)
        self._last_path = path
        origin = self._origin(path)
        if changed == "path":
            self._offer_sheets(origin)

        source = self._load_another(origin, before) if is_another_file else self._load(origin)
        self._preview.value = preview(source.sheet, source.columns.values(), is_open=origin != PENGUINS)
        if len(source.columns) < 2:
            raise ValueError(
                "Only one column was found, and a fit needs a target and an input. If there are more, "
                'put a line such as "sep=:" at the top of the file, to name their separator.'
            )
        self.source = source
        self._offer_columns(source)

    def _origin(self, path: str) -> Path | str:
        if not path and self._table is not None:
            return self._table_name
        return find_file(path or PENGUINS).resolve()

    def _load(self, origin: Path | str) -> Source:
        options = read_options(self.menus)
        sheet = read_sheet(origin if isinstance(origin, Path) else self._table, options)
        types = guess_types(sheet)
        if not self.menus["merge spellings"].value:
            types = {name: kind for name, kind in types.items() if kind != "category"}
        options["types"] = types
        return Source(origin, options, sheet, convert(sheet, options))

    def _load_another(self, origin: Path | str, before: Source | None) -> Source:
        """One file's options would misread the next. They stay only for a copy with the same column names."""
        if before and before.options["header"] is not False:
            with suppress(ValueError):
                source = self._load(origin)
                if list(source.columns) == list(before.columns):
                    return source
        self.menus["merge spellings"].value = True
        set_options(self.menus, START)
        return self._load(origin)

    def _offer_sheets(self, origin: Path | str) -> None:
        asked = self._first_sheet
        self._first_sheet = None
        current = self.menus["sheet"].value
        self._fill("sheet", [], None)  # in case the workbook cannot be opened
        sheets = sheet_names(origin) if isinstance(origin, Path) else []
        if not sheets:
            return
        if asked and asked not in sheets:
            sheets.append(asked)  # so that reading it says that there is no such sheet
        self._fill("sheet", sheets, asked or _kept_or_first(current, sheets))

    def _offer_columns(self, source: Source) -> None:
        names = list(source.columns)
        if self._has_picked and names == list(self.menus["target"].options):
            return  # a corrected file keeps the student's choices
        self._has_picked = False
        target, inputs = first_guess(source, self._sample)
        self._fill("target", names, target)
        self._fill("inputs", names, inputs)

    def _offer(self, target: Column, changed: str) -> None:
        """The tasks, the models and the classes that suit this target."""
        was_reread = changed in ("path", *READING)
        if changed == "target" or (was_reread and not self._has_picked):
            task = "classification" if is_classified(target) else "regression"
            self._fill("task", ["regression", "classification"], task)
        classifies = self.menus["task"].value == "classification"
        models = CLASSIFIERS if classifies else REGRESSORS
        self._fill("model", models, _kept_or_first(self.menus["model"].value, models))

        has_classes = len(target.labels) > 1 and target.repeats
        for name in ("orange", "blue"):
            _show_if(self.menus[name], classifies and has_classes)
        if not classifies:
            return
        if not has_classes:
            remedy = "Pick another target, or regression." if target.is_numeric else "Pick another target."
            raise ValueError(
                f'Column "{target.name}" has {len(target.labels):,} different value(s) in '
                f"{np.sum(target.codes >= 0):,} rows, and classification needs 2 to {MAX_LABELS} classes "
                f"that repeat. {remedy}"
            )
        self._offer_classes(target)

    def _offer_classes(self, target: Column) -> None:
        names = [format_label(label) for label in target.labels]
        orange = self.menus["orange"].value
        if orange not in names:
            orange = format_label(_last_common_label(target))
        blues = [name for name in names if name != orange]
        if len(blues) > 1:
            blues.insert(0, REST)
        self._fill("orange", names, orange)
        self._fill("blue", blues, _kept_or_first(self.menus["blue"].value, blues))

    def _chosen_classes(self, target: Column) -> Classes:
        if self.menus["task"].value != "classification":
            return None
        labels = {format_label(label): label for label in target.labels}
        positive = labels.pop(self.menus["orange"].value)
        blue = self.menus["blue"].value
        negatives = [labels[blue]] if blue in labels else list(labels.values())
        return negatives, positive

    def _fit(self, source: Source) -> None:
        target, model = self.menus["target"].value, self.menus["model"].value
        inputs = [name for name in source.columns if name in self.menus["inputs"].value and name != target]
        problem = Problem(source, inputs, target, self._chosen_classes(source.columns[target]))
        demo = make_demo(problem, model, self._sample)

        def write_code(_change: object = None) -> None:
            self._sample = demo.values["sample"]
            self.code = problem.code(model, demo.values)
            self._code.value = f"The code for this fit. Click it to select it.<pre>{escape(self.code)}</pre>"

        file = f"{source.origin.name}: " if isinstance(source.origin, Path) else ""
        self._say(file + problem.account, demo)
        demo.picture.observe(write_code, "values")  # a demo whose controls are observed is not drawn ahead
        write_code()

    def _show_what_applies(self) -> None:
        menus = self.menus
        columns = self.source.columns.values() if self.source else []
        is_workbook = bool(menus["sheet"].options)
        has_summaries = bool(self.source and self.source.sheet.summaries)
        has_variants = any(column.variants for column in columns)
        _show_if(self._choices, self.source is not None)
        _show_if(menus["sheet"], is_workbook)
        _show_if(menus["encoding"], not is_workbook)
        _show_if(menus["dayfirst"], any(column.asked == "date" for column in columns))
        # A menu that has been changed stays, so that it can be changed back.
        _show_if(menus["summary"], has_summaries or menus["summary"].value != START["summary"])
        _show_if(menus["merge spellings"], has_variants or not menus["merge spellings"].value)

    def _say(self, note: str, demo: Demo | None = None) -> None:
        self._clear()
        self.note = note
        self.demo = demo
        role = "status" if demo else "alert"
        self._note.value = f'<div class="course-workbench-note" role="{role}">{escape(note)}</div>'
        if demo:
            self._stage.children = [demo.widget]
            keep_running(demo, self.widget.model_id)  # so that the check before a class tours it

    def _refuse(self, note: str) -> None:
        with draw_lock:
            self._forget_source()
            self._show_what_applies()
            self._say(note)

    def _forget_source(self) -> None:
        self.source = None
        self._preview.value = ""

    def _clear(self) -> None:
        """Take away the demo and its code."""
        self._stage.children = []
        self.code = ""
        self._code.value = ""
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
        self._is_busy = True
        try:
            yield
        finally:
            self._is_busy = False


def _make_menus(path: str, options: dict[str, Any]) -> dict[str, Any]:
    menus = {
        "path": widgets.Text(path, placeholder="then press Enter", continuous_update=False),
        "sheet": widgets.Dropdown(),
        **make_options(options),
        "merge spellings": widgets.Checkbox(True, indent=False),
        "inputs": widgets.SelectMultiple(rows=4),
    }
    for name in FITTING:
        menus[name] = widgets.Dropdown()
    for name, menu in menus.items():
        menu.description = "or a path" if name == "path" else name
    return menus


def _variable_name(table: object, variables: Mapping[str, Any]) -> str:
    """The printed code calls the table by the name that it has in the student's notebook."""
    for name, value in variables.items():
        if value is table and name.isidentifier() and not name.startswith("_"):
            return name
    return "data"


def _last_common_label(target: Column) -> Any:
    """Of two labels, the last is positive, as in the solvers. Of more, a rare one would make a poor start."""
    if len(target.labels) == 2:
        return target.labels[-1]
    counts = np.bincount(target.codes[target.codes >= 0])
    common = np.flatnonzero(counts >= counts.max() / 2)
    return target.labels[common[-1]]


def _kept_or_first(value: str | None, options: list[str]) -> str | None:
    return value if value in options else options[0]


def _show_if(widget: widgets.Widget, condition: bool) -> None:
    widget.layout.display = None if condition else "none"


def _original_name(path: str) -> str:
    """An upload or a download that would replace data.csv is saved as data (2).csv."""
    return re.sub(r" \(\d+\)", "", Path(path).name)


def _row(children: Sequence[widgets.Widget]) -> widgets.Box:
    return widgets.Box(children, _dom_classes=["course-workbench-row"])
