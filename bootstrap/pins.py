"""Check that every pin in constraints.txt has a wheel on every supported platform and Python.

python run.py pins            check
python run.py pins --renew    move the pins to the newest releases first
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from bootstrap.pip_settings import uv_settings

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = ["x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
# Later releases have no wheel for Intel Macs, or (nbconvert) need a package that has none.
HELD_BACK = ["argon2-cffi-bindings<26", "nbconvert<7.18", "scs<=3.2.8"]
HEADER = "# One set of pins for every platform and Python. `python run.py pins --renew` writes it.\n"


def resolve(*options: str, also: list[str]) -> list[str]:
    """The pins that uv chooses for the course with all its extras. Raises CalledProcessError if it cannot."""
    python = [sys.executable, "-m"]
    variables, settings = uv_settings([*python, "pip"])
    command = [*python, "uv", "pip", "compile", "pyproject.toml", "-", "--all-extras", *settings, *options]
    result = subprocess.run(
        [*command, "--no-annotate", "--no-header"],
        input="\n".join(["pip", *also]),
        cwd=ROOT,
        env=variables,
        capture_output=True,
        text=True,
        check=True,
    )
    return [line.partition(" ;")[0] for line in result.stdout.splitlines()]


def renew() -> None:
    pins = resolve("--universal", f"--python-version={PYTHONS[0]}", "--fork-strategy=fewest", also=HELD_BACK)
    PINS.write_text(HEADER + "\n".join(pins) + "\n", newline="\n")


def fault(platform: str, python: str) -> str:
    """Why the pins cannot be installed there from wheels alone; empty if they can."""
    target = [f"--python-platform={platform}", f"--python-version={python}"]
    try:
        needed = resolve(*target, "--only-binary=:all:", "-c", PINS.name, also=[])
    except subprocess.CalledProcessError as error:
        return error.stderr
    unpinned = sorted(set(needed) - set(PINS.read_text().splitlines()))
    return f"not pinned: {', '.join(unpinned)}" if unpinned else ""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py pins", description=__doc__.splitlines()[0])
    parser.add_argument("--renew", action="store_true", help="move the pins to the newest releases first")
    if parser.parse_args().renew:
        renew()
    targets = list(product(PLATFORMS, PYTHONS))
    with ThreadPoolExecutor(4) as pool:  # most of the time is spent waiting for the index
        problems = list(pool.map(lambda target: fault(*target), targets))
    for (platform, python), problem in zip(targets, problems):
        print(f"{platform}, Python {python}: {problem or 'ok'}")
    if any(problems):
        sys.exit(1)


if __name__ == "__main__":
    main()
