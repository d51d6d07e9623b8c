"""Join a JavaScript module and all that it imports into one text, which is how a widget's code travels."""

import re
from pathlib import Path

ASSETS = Path(__file__).parent  # the scripts and the style sheet of a demo

# import { first, second } from "./file.js";
IMPORT = re.compile(r'^import \{(?P<names>[^}]*)\} from "(?P<path>\.[^"]+)";', re.MULTILINE)
# export function name, export const name, and so on
EXPORT = re.compile(r"^export (?P<keyword>(?:async )?function|const|class) (?P<name>\w+)", re.MULTILINE)
IMPORT_OR_EXPORT = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def bundle(path: Path) -> str:
    """One module that exports what the file at `path` exports, and imports nothing.

    Each imported file runs once, in a scope of its own. Write `import { a, b } from "./file.js";`, with a
    relative path, which may lead into another of the course's packages. Write an export as
    `export function`, `export const` or `export class`.
    """
    modules: dict[Path, str] = {}
    main = _replace_imports(path, modules)
    return "\n".join(["const bundled = [];", *modules.values(), main])


def _replace_imports(path: Path, modules: dict[Path, str]) -> str:
    """The file's text, with its imports taken from `bundled`. The imported files are added to `modules`."""

    def replace(statement: re.Match[str]) -> str:
        imported = (path.parent / statement["path"]).resolve()
        if imported not in modules:
            modules[imported] = _in_own_scope(imported, modules)
        names = statement["names"].replace(" as ", ": ")
        return f"const {{{names}}} = bundled[{list(modules).index(imported)}];"

    return IMPORT.sub(replace, path.read_text(encoding="utf-8"))


def _in_own_scope(path: Path, modules: dict[Path, str]) -> str:
    """A statement that runs the file, and appends its exports to `bundled`."""
    text = _replace_imports(path, modules)
    exports = ", ".join(statement["name"] for statement in EXPORT.finditer(text))
    text = EXPORT.sub(r"\g<keyword> \g<name>", text)
    unknown = IMPORT_OR_EXPORT.search(text)
    if unknown:
        raise ValueError(f"{path.name} cannot be bundled, because of the line: {unknown[0]}")
    return f"// {path.name}\nbundled.push((() => {{\n{text}\nreturn {{ {exports} }};\n}})());"
