"""A repository for students, which holds some of the lessons and grows week by week."""

from .writing import release

__all__ = ["release"]
