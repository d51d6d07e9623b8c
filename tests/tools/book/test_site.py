"""The web book's builder: what it writes, and what it leaves alone."""

import base64
import gzip
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.book import runtime
from course_tools.cli import main
from course_tools.notebooks import reading

DEMO = '''# Drawing code: a line <b>{and}</b> its slope.
@demo(Panel(xlim=(0, 1), ylim=(0, 5)), slope=(0, 5), presets={"steep": {"slope": 5}})
def line(ax, slope=2):
    "A <script>line</script>."
    ax.plot([0, 1], [0, slope])
    return f"slope {slope}"'''
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


PLAN = """# My $x^2$ <talk>
xyzopening ![](secret.png)

## my lecture.ipynb: Slopes
xyzsection
- **steep** xyzpreset
- slope=5..3 xyzsweep
<!-- xyzcomment -->

## Slide: News
![The room](b.png) and [the rows](rows.csv)

Notes: xyzown
"""


def write_notebooks(folder):
    first = [
        new_markdown_cell("# My lecture\n\n[On](second.ipynb#Why-L²?-(optional)), [off](../notes.ipynb)."),
        new_code_cell("from course_utils import *\ndraw_ahead()\n%precision 2\n2 / 3"),
        new_markdown_cell("## Slopes\n\nSee [my file](secret.png).", metadata={"tags": ["definition"]}),
        new_markdown_cell("xyzwithheld", metadata={"tags": ["answer", "formula"]}),
        new_code_cell(DEMO, metadata={"jupyter": {"source_hidden": True}, "tags": ["demo"]}),
        new_markdown_cell("<details><summary>Is $x^2$ *it*?</summary>**Yes**, $y_1$.</details>"),
        new_code_cell("print('Not ' + 'attempted', ...)", metadata={"tags": ["exercise"]}),
        new_code_cell("import ipywidgets\nipywidgets.Button()"),
        new_markdown_cell("![a](attachment:a.png) ![b](b.png)", attachments={"a.png": {"image/png": PIXEL}}),
    ]
    (folder / "b.png").write_bytes(base64.b64decode(PIXEL) + b" ")
    nbformat.write(new_notebook(cells=first), folder / "my lecture.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell("## Why L²? (optional)")]), folder / "second.ipynb")
    return [str(folder / "my lecture.ipynb"), str(folder / "second.ipynb")]


@contextmanager
def no_runtime(folder):
    """Python for the pages is in no cache, and cannot be fetched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "user_cache_path", lambda name: folder / "cache")
        patch.setenv("PIP_NO_INDEX", "1")
        yield


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """An instructor's two notebooks, saved without outputs, a plan, and the glossary."""
    folder = tmp_path_factory.mktemp("instructor")
    (folder / "week 3.md").write_text(PLAN)
    (folder / "secret.png").write_text("xyzfile")
    (folder / "rows.csv").write_text("xyzrows")
    notebooks = [*write_notebooks(folder), "glossary", str(folder / "week 3.md")]
    with no_runtime(folder), redirect_stderr(StringIO()) as warnings:
        main(["site", str(folder / "site"), *notebooks, "--repository", "git@github.com:a/b.git"])
    (folder / "warnings.txt").write_text(warnings.getvalue(), encoding="utf-8")
    return folder / "site"


def read(site, page):
    return BeautifulSoup((site / page).read_text(encoding="utf-8"), "html.parser")


def test_links_lead_to_pages_and_to_headings_as_jupyter_spells_them(site):
    article = read(site, "my lecture.html").article
    assert unquote(article.find("a", string="On")["href"]) == "second.html#Why-L²?-(optional)"
    assert read(site, "second.html").find(id="Why-L²?-(optional)")
    assert "off" in article.text and not article.find("a", string="off")


def test_every_file_that_a_page_refers_to_is_in_the_site(site):
    for page in site.rglob("*.html"):
        for tag in read(site, page).select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            assert (
                tag.name == "a"
                if url.netloc
                else url.scheme == "data" or (page.parent / unquote(url.path)).exists()
            ), (page, tag)
    assert len({image["src"] for image in read(site, "my lecture.html").select("article img")}) == 3


def test_markdown_and_formulas_are_read_within_a_fold(site):
    fold = read(site, "my lecture.html").select_one("details:not(.hide)")
    assert fold.summary.msup and fold.summary.em.text == "it"
    assert fold.strong.text == "Yes" and fold.msub and "$" not in fold.text


def test_collapsed_code_is_folded_under_its_comment_and_its_demo_is_not(site):
    page = read(site, "my lecture.html")
    fold = page.select_one("details.hide:not([open])")
    assert fold.summary.p.text == "Drawing code: a line <b>{and}</b> its slope."
    assert "def line" in fold.text and not fold.select(".course-demo")
    assert page.select_one(".course-demo img")["alt"] == "A <script>line</script>."


def test_outputs_are_fresh_apart_from_a_starters_and_a_widgets(site):
    text = read(site, "my lecture.html").article.text
    assert "0.67" in text and "Not attempted" not in text and "Error" not in text
    assert "needs a running notebook" in text and "Button()" not in text.replace("ipywidgets.Button()", "")


def test_a_page_offers_its_notebook_and_binder_only_if_the_repository_has_it(site):
    written = reading.read(site.parent / "my lecture.ipynb")
    written.cells = [cell for cell in written.cells if cell.source != "xyzwithheld"]
    assert reading.read(site / "notebooks/my lecture.ipynb") == written
    assert [a["href"] for a in read(site, "my lecture.html").select(".book-offer a")] == [
        "notebooks/my%20lecture.ipynb",
        "run-the-notebooks.html",
    ]
    assert read(site, "glossary.html").select(".book-offer a")[1]["href"] == (
        "https://mybinder.org/v2/gh/a/b/main?urlpath=lab%2Ftree%2Fnotebooks%2Fglossary.ipynb"
    )


def test_a_rebuild_records_what_changed_and_deletes_only_its_own_files(site, tmp_path, capsys):
    folder = shutil.copytree(site.parent, tmp_path / "copy")
    site = folder / "site"
    (site / "CNAME").write_text("mine")
    (site / "demos/mine.html").write_text("mine")
    index = site / "frames/my lecture/line/index.bin"
    stamp = index.stat().st_mtime_ns
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Changed")]), folder / "second.ipynb")
    assert (site / "frames/glossary").is_dir()
    with no_runtime(tmp_path):
        main(["site", str(site), str(folder / "my lecture.ipynb"), str(folder / "second.ipynb")])
    assert "Recording 1 of 2" in capsys.readouterr().out and index.stat().st_mtime_ns == stamp
    assert "Changed" in read(site, "second.html").h1.text
    assert not list(site.rglob("*glossary*"))
    assert not list(site.rglob("*week*")) and not list(site.glob("frames/*/*/moves/*"))
    assert (site / "CNAME").read_text() == (site / "demos/mine.html").read_text() == "mine"


def tagged(source, *tags):
    is_code = source.startswith(("@", "from ", "def ", "check_"))
    return (new_code_cell if is_code else new_markdown_cell)(source, metadata={"tags": list(tags)})


def everything_in(site):
    unpacked = (
        gzip.decompress(f.read_bytes()) if f.suffix == ".bin" else f.read_bytes()
        for f in site.rglob("*.*")
        if f.is_file()
    )
    zips = [zipfile.ZipFile(file) for file in site.rglob("course.zip")]
    members = [archive.read(name) for archive in zips for name in archive.namelist()]
    marks = "check|hint|solution|demo|problem|given|answer|drawn"
    marks += "|opening|section|preset|sweep|comment|own|withheld|file|rows"
    found = re.findall(f"xyz(?:{marks})".encode(), b" ".join([*unpacked, *members]))
    return {word.decode() for word in found}


def test_a_lecture_is_listed_and_has_its_own_slides_and_a_still_of_each_end_of_its_sweep(site):
    for name in "index.html", "lecture-slides.html":
        [link] = read(site, name).select('article a[href^="lectures/"]')
        assert link["href"] == "lectures/week%203.html" and link.msup and link.text.endswith("<talk>")
    assert read(site, "second.html").select('.sidebar-tree a[href="lecture-slides.html"]')
    _title, definition, preset, sweep, own = read(site, "lectures/week 3.html").select("section")
    assert "my file" in definition.text and not definition.a
    assert preset.small.text == "steep"
    assert [caption.text[:7] for caption in sweep.select("figcaption")] == ["slope 5", "slope 3"]
    assert (site / "lectures" / own.img["src"]).read_bytes() == (site.parent / "b.png").read_bytes()
    assert own.a["download"] == "rows.csv"


def test_no_file_has_a_plans_notes_or_a_withheld_cell_or_a_file_that_none_of_its_own_slides_names(site):
    assert (site / "course.zip").exists()
    assert everything_in(site) == {"xyzrows"}


@pytest.mark.network
def test_no_file_of_the_site_has_a_private_check_or_a_solution_that_is_held_back(tmp_path):
    figure = '@figure(Panel(), folded={})\ndef drawn(ax):\n    "{}"'
    cells = [
        tagged("from course_utils import *\nfrom course_utils.exercises import Check", "setup"),
        tagged(
            "check_f = Check(right=lambda x: len('xyzcheck') * x, inputs=lambda r: [{'x': r.random()}])",
            "check",
        ),
        tagged("def f(x):\n    return ...\n\n\ncheck_f(f)", "exercise"),
        tagged("<details><summary>Hint</summary>xyzhint</details>", "hints"),
        tagged("<details><summary>Solution</summary>xyzsolution</details>", "solution"),
        tagged(DEMO[DEMO.index("@") :].replace("slope {", "xyzdemo {"), "solution"),
        tagged("xyzproblem", "problem"),
        tagged(figure.format(False, "xyzgiven"), "problem"),
        tagged("<details><summary>Worked answer</summary>xyzanswer</details>", "answer"),
        tagged(figure.format(True, "xyzdrawn"), "answer"),
    ]
    nbformat.write(new_notebook(cells=cells), mine := tmp_path / "mine.ipynb")
    site, held = tmp_path / "site", {"xyzhint", "xyzproblem", "xyzgiven"}
    main(["site", str(site), str(mine), "glossary", "--solutions", str(mine)])
    assert everything_in(site) >= held | {"xyzsolution", "xyzdemo", "xyzanswer", "xyzdrawn"}
    assert "xyzcheck" not in everything_in(site)
    page = read(site, "mine.html")
    assert page.select_one("details:not([open]) img")["alt"] == "xyzdrawn"
    assert not page.find("img", alt="xyzgiven").find_parent("details")

    main(["site", str(site), str(mine), "glossary", "--solutions", "glossary"])
    assert everything_in(site) == held
    namespace = {}
    for cell in reading.read(site / "notebooks/mine.ipynb").cells[:2]:
        exec(cell.source, namespace)
    assert namespace["check_f"](lambda x: 8 * x).status == "correct"


def test_a_folder_that_it_did_not_make_is_refused_and_untouched(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="not a site that this command made"):
        main(["site", str(tmp_path), "0"])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("broken", [], "broken.ipynb: The cell that starts '1 / 0' failed with ZeroDivisionError"),
        ("index", [], "two pages called index.html"),
        ("broken", ["--repository", "nowhere"], "not a public repository's address"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, options, complaint, tmp_path):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), tmp_path / f"{name}.ipynb")
    with pytest.raises(SystemExit, match=complaint):
        main(["site", str(tmp_path / "site"), str(tmp_path / f"{name}.ipynb"), *options])


def test_the_zip_holds_a_course_in_which_the_downloaded_notebook_runs(site, tmp_path):
    assert read(site, "run-the-notebooks.html").select_one("ol a")["href"] == "course.zip"
    zipfile.ZipFile(site / "course.zip").extractall(tmp_path)
    folder = tmp_path / "lines-lifts-and-margins"
    assert {path.stem for path in folder.glob("notebooks/*.ipynb")} >= {
        "00_start_here",
        "my lecture",
        "second",
    }
    assert (folder / "run.py").is_file() and not (folder / "lectures").exists()
    done = subprocess.run(
        [sys.executable, "-m", "course_utils", "check", "0"], cwd=folder, capture_output=True
    )
    assert done.stdout.endswith(b"ready\n"), done.stderr


def test_with_no_runtime_the_book_is_built_with_links_and_says_why(site):
    assert "NumPy could not be fetched" in (site.parent / "warnings.txt").read_text(encoding="utf-8")
    exercise = read(site, "my lecture.html").select_one(".course-exercise")
    assert "cannot be checked on this page" in exercise.text and exercise.select("a.book-download")
    assert not exercise.select(".book-check") and not (site / "python").exists()
