"""Print variants to proofread, and save their figures: python tests/practice/sheet.py FOLDER 05 [SEED]"""

from argparse import ArgumentParser
from pathlib import Path
from pprint import pformat

from course_practice import bank


def show(kind, seed, folder):
    variant = kind.draw(seed)
    print(f"\n=== {kind.name}\n{variant.text}")
    for part in variant.parts:
        print(" *", pformat(part, width=160))
    print(variant.working)
    if variant.figure:
        path = folder / f"{kind.make.__name__}.png"
        path.write_bytes(variant.figure.render().png)
        print(path, variant.figure.alt)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("name", help="any part of a kind's name, such as its lesson's number")
    parser.add_argument("seed", type=int, nargs="?", default=0)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for kind in bank.public():
        if options.name in kind.name:
            show(kind, options.seed, options.folder)
