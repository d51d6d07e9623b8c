"""Press a demo's Save, open the file, and compare it with the screen."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

TYPES = {"SVG": "image/svg+xml", "PNG": "image/png"}
ONLY_THE_PICTURE = ".course-demo-surface, .course-demo-actions { visibility: hidden }"
COVER_WITH_FILE = """async (picture, src) => {
    const image = Object.assign(new Image(), { src, className: "saved-file" });
    image.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%; background: magenta";
    await image.decode();
    picture.after(image);
}"""


def assert_saved_as_shown(demo, kind="SVG"):
    """`demo` is the locator of a demo that is wide enough to be shown whole, with its legend in place."""
    demo.get_by_role("button", name="Save", exact=True).click()
    with demo.page.expect_download() as download:
        demo.get_by_role("button", name=kind, exact=True).click()
    content = b64encode(Path(download.value.path()).read_bytes()).decode()

    picture = demo.locator(".course-demo-picture")
    shown = _pixels(picture)
    picture.evaluate(COVER_WITH_FILE, f"data:{TYPES[kind]};base64,{content}")
    saved = _pixels(picture)
    demo.locator(".saved-file").evaluate("image => image.remove()")

    name = download.value.suggested_filename
    assert shown.std() > 5, f"{name}: the screen is blank"
    assert np.abs(saved - shown).max() < 50, f"{name} differs from the screen"


def _pixels(picture):
    """Averaged over small squares, since a file's edges are smoothed a little differently."""
    screenshot = Image.open(BytesIO(picture.screenshot(style=ONLY_THE_PICTURE))).convert("RGB")
    inside = screenshot.crop((2, 2, screenshot.width - 2, screenshot.height - 2))
    return np.array(inside.reduce(8), dtype=int)
