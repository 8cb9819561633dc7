import re

import pytest
from PIL import Image

from cogs.shadowrun.dice.emoji import IMAGE_DIRECTORY
from cogs.shadowrun.dice.faces import EMOJI_FACES
from cogs.ui.message import paginate_reply
from cogs.ui.reply import Reply


@pytest.fixture(autouse=True)
def text_dice():
    """Override the global fixture, so that the emoji are uploaded."""


def extract_emoji_names(response):
    return " ".join(re.findall(r"<:(\w+):\d+>", response.text))


async def test_faces_render_as_emoji_up_to_30_dice(harness, kestrel):
    response = await kestrel("/roll pool:5", dice="1 5 2 6 4")
    assert extract_emoji_names(response) == "hit6 hit5 miss4 miss2 glitch1"
    assert extract_emoji_names(await kestrel.click_button(response, "Reroll misses", dice="1 5 3")).endswith(
        "hit5 miss3 miss1"
    )
    assert not extract_emoji_names(await kestrel("/roll pool:31"))


async def test_oversized_card_falls_back_to_text_in_one_embed(ann):
    line = (await ann("/roll pool:30", dice="6 1 " * 15)).text.splitlines()[2]
    (page,) = paginate_reply(Reply("Many", [line] * 8))
    assert page.lines == [f"**{' '.join('6' * 15)}** ~~{' '.join('1' * 15)}~~"] * 8


def test_each_face_kind_has_a_distinct_shape():
    shapes = {
        Image.open(IMAGE_DIRECTORY / f"{kind}{faces[0]}.png").getchannel("A").tobytes()
        for kind, faces in EMOJI_FACES.items()
    }
    assert len(shapes) == len(EMOJI_FACES)
