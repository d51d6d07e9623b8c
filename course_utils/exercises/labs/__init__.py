"""The labs' data and checkpoints, one module for each lab, and `worked`, which shows a worked analysis."""

from ._worked import worked

__all__ = ["worked"]
