"""Formats die faces as emoji or text."""

from functools import lru_cache

from bot.core.dice import Faces
from bot.shadowrun.dice.rules.dice_results import count_hits
from cogs.ui.emoji import markup_by_name

MAX_EMOJI_FACES = 30
MAX_LISTED_FACES = 150  # Per line. Above this, a count of each face is shown.
HIT, MISS, GLITCH = "hit", "miss", "glitch"
TEXT_TEMPLATES = {HIT: "**{}**", MISS: "{}", GLITCH: "~~{}~~"}
EMOJI_FACES = {HIT: (5, 6), MISS: (1, 2, 3, 4), GLITCH: (1, 2)}


def format_faces(faces: Faces, *, glitch_faces: Faces = (), max_faces: int = MAX_LISTED_FACES) -> str:
    """Format `faces` in descending order, marking `glitch_faces`. Above `max_faces`, show counts."""
    use_emoji = bool(markup_by_name) and len(faces) <= MAX_EMOJI_FACES
    return format_sorted_faces(tuple(sorted(faces, reverse=True)), glitch_faces, max_faces, use_emoji)


@lru_cache(maxsize=2048)
def format_sorted_faces(faces: Faces, glitch_faces: Faces, max_faces: int, use_emoji: bool) -> str:
    if len(faces) > max_faces:
        return " ".join(f"{faces.count(face)}×{face}" for face in range(6, 0, -1) if face in faces)
    hit_count = count_hits(faces)
    glitch_start_index = len(faces) - sum(map(faces.count, glitch_faces))
    faces_by_kind = {
        HIT: faces[:hit_count],
        MISS: faces[hit_count:glitch_start_index],
        GLITCH: faces[glitch_start_index:],
    }
    if use_emoji:
        return "".join(
            [markup_by_name[f"{kind}{face}"] for kind, group in faces_by_kind.items() for face in group]
        )
    return " ".join(
        [
            TEXT_TEMPLATES[kind].format(" ".join(map(str, group)))
            for kind, group in faces_by_kind.items()
            if group
        ]
    )
