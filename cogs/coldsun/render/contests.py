"""Renders the card of an opposed check."""

from bot.coldsun.rules.modifiers import sum_modifiers
from bot.coldsun.views.contests import ContenderView, ContestView
from bot.table.views import ChallengeView
from cogs.coldsun.render.formatting import format_dice_sum, format_modifier_lines
from cogs.ui import cards
from cogs.ui.cards import Card
from cogs.ui.markdown import escape_markdown
from cogs.ui.reply import Colour


def render_contest_card(contest: ContestView) -> Card:
    challenger, opponent = contest.challenger, contest.opponent
    lines = _format_contender_lines(challenger, contest.label)
    if isinstance(opponent, ChallengeView):
        return cards.render_challenge_card(opponent, str(challenger.total), lines)
    winner, loser = (challenger, opponent) if contest.has_challenger_won else (opponent, challenger)
    lines += ["", *_format_contender_lines(opponent)]
    if contest.is_rerolled:
        lines.append("Totals and modifiers were tied, so both rolled again.")
    elif winner.total == loser.total:
        lines.append("The totals are tied, so the higher modifier wins.")
    title = f"{escape_markdown(winner.name, 100)} wins · {winner.total} to {loser.total}"
    return Card(title, lines, Colour.SUCCESS if contest.has_challenger_won else Colour.FAILURE)


def _format_contender_lines(contender: ContenderView, label: str = "") -> list[str]:
    heading = cards.format_heading(contender.name, label, cards.format_proxy_credit(contender.proxy_name))
    if contender.input_text:
        return [heading, f"Modifiers: {escape_markdown(contender.input_text)}"]
    if not contender.rolled_faces:
        return [heading]
    modifier = sum_modifiers(contender.modifiers)
    dice_text = ", then ".join(format_dice_sum(faces, modifier) for faces in contender.rolled_faces)
    return [heading, dice_text, *format_modifier_lines(contender.modifiers)]
