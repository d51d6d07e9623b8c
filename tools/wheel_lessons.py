"""A build hook that puts the lessons in the wheel, and none of the checkpoints that lie beside them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Lessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # an editable install uses the checkout's
            for lesson in Path(self.root, "notebooks").glob("*.ipynb"):
                build_data["force_include"][str(lesson)] = f"course_utils/notebooks/{lesson.name}"
