"""The docs name only what exists, and their example prints what it says."""

import re

import course
import pytest

from course_tools.notebooks import parts

PAGES = [course.ROOT / "README.md", *sorted((course.ROOT / "docs").glob("*.md"))]
TEXT = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", TEXT[page.name])
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXT[path.name], re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_lesson_and_page():
    assert re.findall(r"\(notebooks/(\w+)\.ipynb\)", TEXT["README.md"]) == course.LESSONS
    assert all(f"(docs/{page.name})" in TEXT["README.md"] for page in PAGES[1:])


def test_the_table_of_tags_has_every_tag_and_no_other():
    listed = re.findall(r"^\| `(\w+)` \|", TEXT["tags.md"], re.M)
    assert sorted(listed) == sorted(parts.TAGS)


def test_the_api_example_prints_its_comment(capsys):
    code = re.search(r"```python\n(.*?)```", TEXT["api.md"], re.S)[1]
    exec(code, {})
    assert capsys.readouterr().out == code.partition("# ")[2]
