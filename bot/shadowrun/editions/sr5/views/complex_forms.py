"""The view of a complex form's roll."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.editions.sr5.actions.threading import ComplexFormRoll
from bot.shadowrun.editions.sr5.views.matrix_rolls import MatrixRollView, project_matrix_roll
from bot.shadowrun.magic.views.spells import DropButtonView, project_drop_button
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class ComplexFormRollView(View, frozen=True):
    matrix_roll: MatrixRollView
    modifiers: dict[str, int]  # Empty unless the form is sustained and the viewer can see both sheets.
    drop: DropButtonView | None


def project_complex_form(roll: ComplexFormRoll, table: Table, viewer: Viewer) -> ComplexFormRollView:
    # The fading's Edge buttons leave no room for Full Matrix Defense, which /matrix also offers.
    view = replace(project_matrix_roll(roll, table, viewer), offers_full_defence=False)
    is_sheet_visible = viewer.can_see_sheet(roll.actor)
    if is_sheet_visible and roll.is_success and not roll.is_pending:
        view = replace(view, note=roll.entry.get_success_note(roll.net_hits))
    for form in get_character_model(table, roll.actor).state.sustained_spells:
        if form.id == roll.id:
            # The amount is the net hits, which would reveal an NPC defender's hits.
            is_amount_visible = all(map(viewer.can_see_sheet, roll.expected_participants))
            modifiers = form.modifiers if is_amount_visible else {}
            return ComplexFormRollView(view, modifiers, project_drop_button(roll.actor, form))
    return ComplexFormRollView(view, {}, None)
