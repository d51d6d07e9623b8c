"""What every slide of the course must show, live and in the book."""

import re

import course

from course_tools.classroom.deck import settings

# With each of a question's options open in turn.
MISFITS = """slide => [null, ...slide.querySelectorAll("details")].flatMap(fold => {
    if (fold) fold.open = true;
    dispatchEvent(new Event("resize"));  // which fits the slide at once
    const content = slide.querySelector(".content"), found = [];
    const size = parseFloat(getComputedStyle(content).fontSize);
    const seen = [...slide.querySelectorAll("math, p, table, img")].filter(node => node.checkVisibility());
    const edges = seen.map(node => node.getBoundingClientRect());
    if (edges.some(box => box.right > innerWidth || box.bottom > innerHeight)) found.push("it is cut off");
    if (size < 22) found.push(`its type is ${size} px`);
    if (slide.innerText.includes("$") || slide.querySelector("merror")) found.push("a formula is not set");
    const heading = slide.querySelector("h2");
    if (heading?.scrollWidth > heading?.clientWidth) found.push("its heading is cut off");
    if (fold) fold.open = false;
    return found;
})"""
TOO_SMALL = """cell =>
    [...cell.querySelectorAll(".course-demo-readout, .course-demo .widget-readout, .book-value")]
    .map(node => parseFloat(getComputedStyle(node).fontSize))
    .filter(size => size < 24)
    .map(size => `a readout has ${size} px`)"""


def readout_of_twin(slide, where):
    """Make the slide's moves on the same demo in this process."""
    name = re.search(r"(?ms)^@demo\(.*?^def (\w+)", slide.code.source)[1]
    twin = getattr(course.run(slide.lesson.stem), name)
    twin.reset()
    before = None
    for move in slide.moves:
        before = course.frame(twin)
        if move.settings:
            values = settings.read(move.settings, twin.controls, twin.values)
            twin.set(
                **{name: value[-1] if isinstance(value, list) else value for name, value in values.items()}
            )
        elif move.is_preset:
            twin.preset(move.name)
        else:
            twin.reset()
    is_first = len(slide.moves) < 2 or slide.is_repeat
    assert is_first or course.frame(twin) != before, f"{where} changes nothing"
    return twin.readout
