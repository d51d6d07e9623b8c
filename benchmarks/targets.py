"""A row of the table in docs/speed.md."""

from typing import NamedTuple

ROUND_TRIP = 0.2  # seconds, of a slow network


class Row(NamedTuple):
    what: str
    target: str
    measured: str
    is_met: bool


def against_interact(what: str, ms: float, interact_ms: float, goal: int) -> Row:
    """The row of a frame that should be `goal` times as fast as one of `interact`."""
    ratio = interact_ms / ms
    measured = f"{ratio:.1f}×: {ms:.0f} ms against {interact_ms:.0f} ms"
    return Row(what, f"{goal}× as fast as `interact`", measured, ratio >= goal)


def print_table(rows: list[Row]) -> None:
    print("\n| | Target | Measured | Met |\n|---|---|---|---|")
    for row in rows:
        verdict = "yes" if row.is_met else "**no**"
        print(f"| {row.what} | {row.target} | {row.measured} | {verdict} |")
