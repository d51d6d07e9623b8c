"""Assignments for nbgrader. docs/homework.md describes them."""

from .checks import record_checks

__all__ = ["record_checks"]
