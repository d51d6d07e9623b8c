"""A bundle does what its modules would do, with Chromium as the judge."""

from base64 import b64encode

import pytest

from course_utils.live import bundle

FILES = {
    "shared/counter.js": "let n = 0;\nexport function count() { return ++n; }",
    "left.js": 'import { count } from "./shared/counter.js";\n'
    "const n = 10;\nexport const left = n + count();",
    "right.js": 'import {\n  count as next,\n} from "./shared/counter.js";\nexport const right = next();',
    "main.js": 'import { left } from "./left.js";\nimport { right } from "./right.js";\n'
    "export default [left, right];",
}


def test_each_file_runs_once_and_keeps_its_names_to_itself(page, tmp_path):
    (tmp_path / "shared").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    url = "data:text/javascript;base64," + b64encode(bundle(tmp_path / "main.js").encode()).decode()
    assert page.evaluate("async url => (await import(url)).default", url) == [11, 2]


def test_an_export_that_cannot_be_bundled_is_named(tmp_path):
    (tmp_path / "main.js").write_text('import { a } from "./other.js";')
    (tmp_path / "other.js").write_text("const a = 1;\nexport { a };")
    with pytest.raises(ValueError, match="other.js cannot be bundled, .*: export { a };"):
        bundle(tmp_path / "main.js")
