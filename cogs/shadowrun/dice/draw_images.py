"""Draws the die emoji. Run this module after changing the design; the bot only reads its output.

Each kind has its own shape, so colour-blind users can distinguish them.
"""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from cogs.shadowrun.dice.faces import EMOJI_FACES

OUTPUT_DIRECTORY = Path(__file__).with_name("images")
IMAGE_SIZE_PIXELS = 128
SUPERSAMPLING_FACTOR = 4  # Pillow does not antialias shapes, so they are drawn large and downscaled.


def render_die_image(kind: str, face: int) -> bytes:
    """Render `face` as a PNG: a square if `kind` is "hit", a disc if "miss", otherwise a diamond (glitch)."""
    size = IMAGE_SIZE_PIXELS * SUPERSAMPLING_FACTOR
    image = Image.new("RGBA", (size, size))
    draw = ImageDraw.Draw(image)
    centre = size / 2
    margin = size / 20
    if kind == "hit":
        draw.rounded_rectangle((margin, margin, size - margin, size - margin), size / 6, "#ffd23f")
    elif kind == "miss":
        draw.circle((centre, centre), centre - 1.5 * margin, "#555a64")
    else:
        draw.polygon(((centre, 0), (size, centre), (centre, size), (0, centre)), "#d92d35")
    text_colour, font_scale = ("#15171a", 0.8) if kind == "hit" else ("#ffffff", 0.6)
    font = ImageFont.load_default(size * font_scale)
    draw.text((centre, centre), str(face), text_colour, font, anchor="mm", stroke_width=size / 50)
    png = io.BytesIO()
    image.reduce(SUPERSAMPLING_FACTOR).save(png, "PNG")
    return png.getvalue()


if __name__ == "__main__":
    for kind, faces in EMOJI_FACES.items():
        for face in faces:
            (OUTPUT_DIRECTORY / f"{kind}{face}.png").write_bytes(render_die_image(kind, face))
