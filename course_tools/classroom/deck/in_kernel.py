"""What the slides ask of a lesson's kernel, about the demo that was made last. These functions run there."""

from base64 import b64encode

from course_utils.live import running_demos


def buttons() -> list[str]:
    """Reset, and the presets."""
    demos = running_demos()
    return ["Reset", *demos[-1].presets] if demos else []


def still(pressed: list[str]) -> dict[str, str]:
    """The picture after these buttons, as the data of an output. The demo is then reset."""
    demo = running_demos()[-1]
    for name in pressed:
        if name == "Reset":
            demo.reset()
        else:
            demo.preset(name)
    picture = demo.still()
    demo.reset()
    return {"image/png": b64encode(picture.png).decode(), "text/plain": f"{picture.alt} {picture.readout}"}
