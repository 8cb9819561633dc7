"""Bar charts sized for a phone screen, with an opaque background that suits any Discord theme."""

import io
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 720, 400, 20
PLOT_TOP_Y, BASELINE_Y = 104, 318
MAX_LABEL_COUNT = 12
BACKGROUND_COLOUR, TEXT_COLOUR, HIGHLIGHT_COLOUR, BAR_COLOUR = "#1e2128", "#f2f3f5", "#43d1a0", "#7d8597"


class Bar(NamedTuple):
    label: str
    probability: float
    is_highlighted: bool


def render_bar_chart(title: str, axis_label: str, bars: Sequence[Bar]) -> bytes:
    """Render `bars` as a PNG, labelling at most `MAX_LABEL_COUNT` of them."""
    from PIL import Image, ImageDraw, ImageFont  # Imported lazily: Pillow takes 8 MiB and is rarely needed.

    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND_COLOUR)
    draw = ImageDraw.Draw(image)
    large_font, small_font = ImageFont.load_default(32), ImageFont.load_default(25)
    draw.text((MARGIN, 16), title, TEXT_COLOUR, large_font)
    draw.text((WIDTH / 2, HEIGHT - 10), axis_label, TEXT_COLOUR, small_font, anchor="md")
    slot_width = (WIDTH - 2 * MARGIN) / len(bars)
    max_probability = max(bar.probability for bar in bars) or 1
    label_interval = ceil(len(bars) / MAX_LABEL_COUNT)
    for index, bar in enumerate(bars):
        centre_x = MARGIN + (index + 0.5) * slot_width
        top_y = BASELINE_Y - (BASELINE_Y - PLOT_TOP_Y) * bar.probability / max_probability
        half_width = min(slot_width * 0.42, 60)
        draw.rectangle(
            (centre_x - half_width, top_y, centre_x + half_width, BASELINE_Y),
            HIGHLIGHT_COLOUR if bar.is_highlighted else BAR_COLOUR,
        )
        if index % label_interval == 0:
            draw.text((centre_x, BASELINE_Y + 8), bar.label, TEXT_COLOUR, small_font, anchor="ma")
            draw.text(
                (centre_x, top_y - 6),
                _format_whole_percent(bar.probability),
                TEXT_COLOUR,
                small_font,
                anchor="md",
            )
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def trim_tails(bars: Sequence[Bar], min_probability: float = 0.002) -> Sequence[Bar]:
    """Remove leading and trailing bars below `min_probability`, unless all bars are below it."""
    visible_indices = [index for index, bar in enumerate(bars) if bar.probability >= min_probability]
    return bars[visible_indices[0] : visible_indices[-1] + 1] if visible_indices else bars


def _format_whole_percent(probability: float) -> str:
    if 0 < probability < 0.005:
        return "<1"
    if 0.995 <= probability < 1:
        return ">99"
    return f"{probability * 100:.0f}"
