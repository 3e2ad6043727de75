"""The figures that a run has drawn, as one picture."""

import io
import sys

MAX_FIGURES = 6
DOTS_PER_INCH = 80


def take_picture() -> bytes:
    """Return the open figures as a PNG, one below another, and close them. It may be empty."""
    if not (pyplot := sys.modules.get("matplotlib.pyplot")):
        return b""
    from PIL import Image  # which matplotlib needs too

    pictures = []
    for figure in map(pyplot.figure, pyplot.get_fignums()[:MAX_FIGURES]):
        if figure.axes:
            figure.savefig(
                saved := io.BytesIO(), format="png", dpi=DOTS_PER_INCH, bbox_inches="tight"
            )
            pictures.append(Image.open(saved))
    pyplot.close("all")
    if not pictures:
        return b""
    size = max(p.width for p in pictures), sum(p.height for p in pictures)
    whole, top = Image.new("RGB", size, "white"), 0
    for picture in pictures:
        whole.paste(picture, (0, top))
        top += picture.height
    whole.save(saved := io.BytesIO(), "png")
    return saved.getvalue()
