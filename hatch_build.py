"""A build hook that puts the listed lessons and the lecture plans in the wheel, and nothing beside them."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Lessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # an editable install uses the checkout's
            listed = tomllib.loads(Path(self.root, "lessons/list.toml").read_text(encoding="utf-8-sig"))
            names = [file for name in listed for file in [f"{name}.ipynb", *listed[name].get("files", [])]]
            plans = [f"lectures/{plan.name}" for plan in Path(self.root).glob("lectures/*.md")]
            for file in ["lessons/list.toml", *plans, *(f"notebooks/{name}" for name in names)]:
                build_data["force_include"][str(Path(self.root, file))] = f"course_tools/shipped/{file}"
