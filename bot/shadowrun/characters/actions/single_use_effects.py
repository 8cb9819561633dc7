"""Effects that end with the character's next action, such as a Dirty Trick."""

from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.rules.pools import Pool, has_term_label
from bot.table.state import Table
from bot.table.visibility import Participant


def end_single_use_effects(table: Table, participant: Participant, pool: Pool | None = None) -> None:
    """Remove the single-use effects of `participant`; with `pool`, only those that are terms of it."""
    model = get_character_model(table, participant)
    sources = [
        effect.source
        for effect in model.state.effects
        if effect.ends_on_action and (pool is None or has_term_label(pool.terms, effect.source))
    ]
    if sources:
        save_model(table, participant, model.with_effects(removed_sources=sources))
