"""Make docs/demo.gif, the README's animation, by playing a demo of the web book in Chromium.

python docs/animation.py DIR    where DIR is a site with lesson 2: python run.py site DIR 02
"""

import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PAUSES = {1: 900, 3: 1400, 11: 1800}  # by degree, in ms


def main(site: Path) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    jupyter, static = import_module("browser.jupyter"), import_module("browser.static")
    pictures, durations = [], []
    with sync_playwright() as playwright, static.serve(site) as address:
        page = jupyter.launch(playwright).new_page(viewport={"width": 900, "height": 700})
        page.goto(f"{address}demos/02_overfitting-overfit.html?degree=0")
        page.add_style_tag(content="input { outline: none }")
        slider = page.get_by_role("slider", name="degree")
        for _ in range(int(slider.get_attribute("max")) + 1):
            page.wait_for_timeout(500)
            pictures.append(Image.open(BytesIO(page.locator(".course-demo").screenshot())).convert("RGB"))
            durations.append(PAUSES.get(int(slider.get_attribute("aria-valuetext")), 450))
            slider.press("ArrowRight")
    # With one palette, each frame stores only what changed.
    palette = pictures[-1].quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(ROOT / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
