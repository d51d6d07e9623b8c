"""A build hook that puts the listed lessons and the lecture plans in the wheel, and nothing beside them."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Lessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # such an install uses the checkout's own
            return
        root = Path(self.root)
        for file in shipped_files(root):
            build_data["force_include"][str(root / file)] = f"course_tools/shipped/{file}"


def shipped_files(root: Path) -> list[str]:
    shipped = ["lessons/list.toml"]
    shipped += [f"lectures/{plan.name}" for plan in root.glob("lectures/*.md")]
    listed = tomllib.loads((root / "lessons/list.toml").read_text(encoding="utf-8-sig"))
    for name, lesson in listed.items():
        shipped.append(f"notebooks/{name}.ipynb")
        shipped += [f"notebooks/{file}" for file in lesson.get("files", [])]
    return shipped
