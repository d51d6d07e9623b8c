"""Refuse an array that would not fit in memory, before any of it is allocated."""

from decimal import Decimal

MAX_ENTRIES = 50_000_000  # 400 MB, which leaves room to solve on a 2 GB machine
BYTES_PER_ENTRY = 8


def check_design_size(n_points: int, n_features: int) -> None:
    if n_points * n_features > MAX_ENTRIES:
        raise ValueError(
            f"This expansion is too large: {n_points:,} points by {format_count(n_features)} features need "
            f"{_memory_and_limit(n_points * n_features)}. Lower the degree, or use fewer inputs or points."
        )


def check_gram_size(n_rows: int, n_columns: int) -> None:
    if n_rows * n_columns > MAX_ENTRIES:
        raise ValueError(
            f"This kernel matrix is too large: {n_rows:,} by {n_columns:,} points need "
            f"{_memory_and_limit(n_rows * n_columns)}. Use a random subset of the points, "
            "or compute a few rows at a time."
        )


def check_data_size(n_points: int, n_columns: int) -> None:
    if n_points * n_columns > MAX_ENTRIES:
        raise ValueError(
            f"This data set is too large: {format_count(n_points)} points need "
            f"{_memory_and_limit(n_points * n_columns)}. Lower n."
        )


def format_count(count: int) -> str:
    """A count of monomials can be too large for a float, so Decimal writes it."""
    return f"{count:,}" if count < 10**18 else f"{Decimal(count):.2e}"


def _memory_and_limit(n_entries: int) -> str:
    needed = Decimal(BYTES_PER_ENTRY * n_entries) / 10**9
    limit = BYTES_PER_ENTRY * MAX_ENTRIES / 10**9
    return f"{needed:.3g} GB of memory, and the limit is {limit} GB"
