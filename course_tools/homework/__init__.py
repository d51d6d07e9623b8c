"""Assignments for nbgrader. docs/homework.md describes them."""
