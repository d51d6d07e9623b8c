"""The axis for a column: its limits, its label, and its ticks if it holds dates or categories."""

from typing import Any

import numpy as np
from matplotlib import dates, font_manager

from .. import plots
from .._numerics.validation import Array
from ..tables import Column

MAX_TICKS = 6


def axis(which: str, column: Column, values: Array, role: str) -> dict[str, Any]:
    """Settings of a Panel. `which` is "x" or "y", and `role` stands in for a name that cannot be shown."""
    settings: dict[str, Any] = {"lim": _limits(values), "label": shown(column.title, role)}
    if not column.is_numeric:
        n = len(column.labels)
        ticks = range(0, n, -(-n // MAX_TICKS))
        names = [shown(column.labels[k], str(k + 1), 48 // len(ticks)) for k in ticks]
        settings |= {"lim": (-0.6, n - 0.4), "ticks": list(ticks), "ticklabels": names}
    elif column.kind == "date":
        settings |= _date_ticks(*settings["lim"])
    return {which + key: value for key, value in settings.items()}


def _date_ticks(low: float, high: float) -> dict[str, Any]:
    first, last = np.clip([low, high], -700_000, 2_900_000)  # matplotlib knows the years 1 to 9999
    locator = dates.AutoDateLocator(minticks=2, maxticks=5, interval_multiples=last - first > 100)
    ticks = [t for t in locator.tick_values(*dates.num2date([first, last])) if first <= t <= last]
    forms = {"%H:%M\n%d %b": "%H%M", "%d %b\n%Y": "%d", "%b\n%Y": "%m"}  # the finest part that varies decides
    moments = dates.num2date(ticks)
    form = next((form for form, part in forms.items() if len({f"{m:{part}}" for m in moments}) > 1), "%Y")
    return {"ticks": ticks, "ticklabels": [moment.strftime(form) for moment in moments]}


def _limits(values: Array) -> tuple[float, float]:
    pad = max(0.05 * np.ptp(values), 1e-9 * np.abs(values).max()) if np.ptp(values) else abs(values[0]) or 1
    return values.min() - pad, values.max() + pad


def shown(name: str, otherwise: str, room: int = 42) -> str:
    """A name for a plot: as typed, cut to fit, or `otherwise` if the plot's font lacks its characters."""
    name = " ".join(name.split())
    known = font_manager.get_font(font_manager.findfont(font_manager.FontProperties())).get_charmap()
    if any(ord(character) not in known for character in name):
        return otherwise
    return plots.literal(name if len(name) <= room else name[: room - 1] + "…")
