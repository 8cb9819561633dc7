"""Helpers shared by the combat tests."""

ADD_SMG_COMMAND = (
    "/character weapon name:Ingram Smartgun pool:automatics damage:5P "
    "modes:BF/FA rc:3 rounds:32 kind:submachine gun"
)


def build_hit_faces(hit_count):
    """Return scripted faces for `hit_count` hits. The remaining dice default to 3."""
    return "5 " * hit_count


async def defend_and_resist(user, response, defence_hits=0, resistance_hits=None):
    """Click Defend, and then Resist unless `resistance_hits` is None."""
    await user.click_button(response, "Defend", dice=build_hit_faces(defence_hits))
    if resistance_hits is None:
        return response
    return await user.click_button(response, "Resist", dice=build_hit_faces(resistance_hits))


async def get_sheet_text(user, name=None):
    return await user.get_sheet_text(f"/character show character:{name}" if name else "/character show")
