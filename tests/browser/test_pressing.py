"""The helper that presses everything must itself tell a working page from a broken one."""

import pytest

from .pressing import press_everything

WORKING = """
<p><button onclick="n.textContent = 0">Reset</button>
<button onclick="n.textContent++">Add</button><b id="n">0</b>
<details><summary>Fold</summary><a href="other.html">Away</a></details>
<a href="other.html" target="_blank">Beside</a> <a href="data:,x" download="x.txt">Save</a>
<button onclick="menu.hidden = false">Open</button>
<span id="menu" hidden onclick="this.hidden = true"><button>One</button><button>Two</button></span>
<input title="Box"> <input title="Tick" type="checkbox"> <select title="Menu"><option>a<option>b</select>
<input title="Slide" type="range" max="3" value="3"> <button disabled>Off</button>
<p style="margin-top: 3000px"><button onclick="confirm('Sure?')">Far</button>
"""
WORKS = "<button onclick='this.textContent += 1'"


def show(page, folder, html):
    (folder / "page.html").write_text(html)
    (folder / "other.html").write_text("Other")
    page.goto((folder / "page.html").as_uri())
    return page.locator("body")


def test_each_kind_of_effect_is_seen(page, tmp_path):
    other = (tmp_path / "other.html").as_uri()
    assert dict(press_everything(show(page, tmp_path, WORKING))) == {
        **dict.fromkeys(["Reset", "Add", "Fold", "Open", "One", "Two", "Tick", "ab", "Slide"], "change"),
        "Away": f"navigation {other}",
        "Beside": f"popup {other}",
        "Save": "download x.txt",
        "Box": "focus",
        "Far": "dialog",
    }


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<details onclick='return false'><summary>A</summary>B</details>", "does nothing"),
        (f"{WORKS}>A</button><div style='position: fixed; inset: 0'></div>", "not under the pointer"),
        (f"<body style='overflow: hidden'>{WORKS} style='margin-left: 120vw'>A", "not under the pointer"),
    ],
    ids=["canceled", "covered", "off the page"],
)
def test_what_a_user_could_not_press_fails(page, tmp_path, html, fault):
    with pytest.raises(AssertionError, match=fault):
        press_everything(show(page, tmp_path, html), patience=0.3)
