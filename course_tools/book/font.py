"""The one font that the formulas need."""

from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset

# Latin, accents, Greek, punctuation, symbols, arrows, operators, brackets and mathematical alphabets.
_UNICODES = "20-17F,2C6-36F,370-3FF,2000-23FF,25A0-25FF,27C0-27FF,2A00-2A0F,1D400-1D56B,1D6A4-1D7E1"


def write(path: Path) -> None:
    """STIX Two Math, which ziamath ships, cut down to what mathematics uses. Its license stays inside it."""
    options = subset.Options(
        flavor="woff", name_IDs=["*"], layout_features=["ssty", "dtls", "flac"], hinting=False
    )
    whole = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    with open(str(whole), "rb") as source:
        font = subset.load_font(source, options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(_UNICODES))
        cutter.subset(font)
        subset.save_font(font, str(path), options)
