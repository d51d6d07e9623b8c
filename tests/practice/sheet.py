"""Print variants to proofread, and save their figures: python tests/practice/sheet.py FOLDER 05 [SEED]"""

import sys
from pathlib import Path

from course_practice import bank
from course_practice.variants import Number

if __name__ == "__main__":
    folder, name, seed = Path(sys.argv[1]), sys.argv[2], int((sys.argv[3:] or [0])[0])
    folder.mkdir(parents=True, exist_ok=True)
    for kind in (kind for kind in bank.public() if name in kind.name):
        variant = kind.draw(seed)
        print(f"\n=== {kind.name}\n{variant.text}")
        for part in variant.parts:
            print(" *", part.prompt, part.answer, part.slips if isinstance(part, Number) else part.options)
        print(variant.working)
        if variant.figure:
            (path := folder / f"{kind.make.__name__}.png").write_bytes(variant.figure.render().png)
            print(path, variant.figure.alt)
