import pytest

from bot.table.log import DiceGroup, GenericLogEntry, LegacyPayload
from bot.table.views import project_log_entries, project_logged_dice
from bot.table.visibility import Participant, Viewer, Visibility

PLAYER_VIEWER = Viewer(1)
GM_VIEWER = Viewer(2, is_gm=True)
DICE = (DiceGroup(6, (5, 2)),)


def build_entry(participant, **fields):
    return GenericLogEntry(
        1, 2, 0, 2, "Gm", LegacyPayload(participant, DICE, "roll", "2 dice", "1 hit"), **fields
    )


@pytest.mark.parametrize("project", [project_log_entries, project_logged_dice])
def test_projection_omits_hidden_entries_for_player(project):
    entries = [
        build_entry(Participant("Sniper", is_npc=True, hidden=True)),
        build_entry(Participant("Ann", 1), visibility=Visibility.BLIND),
    ]
    assert not list(project(entries, PLAYER_VIEWER))
    assert len(list(project(entries, GM_VIEWER))) == 2


@pytest.mark.parametrize(
    "entry",
    [build_entry(Participant("Guard", is_npc=True)), build_entry(Participant("Ann", 1), dice_hidden=True)],
)
def test_projection_omits_secret_dice_for_player(entry):
    (view,) = project_log_entries([entry], PLAYER_VIEWER)
    assert (view.summary.result, view.summary.expression, view.summary.dice) == ("1 hit", "", ())
    assert not list(project_logged_dice([entry], PLAYER_VIEWER))
    assert next(project_log_entries([entry], GM_VIEWER)).summary.dice == DICE
