"""Checks for the lessons' exercises, one module for each lesson, and `Check`, to write your own."""

from ._check import Check
from ._marking import find_check, grade
from ._recorded import recorded, to_table
from ._verdict import Verdict

__all__ = ["Check", "Verdict", "find_check", "grade", "recorded", "to_table"]
