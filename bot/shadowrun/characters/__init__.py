"""Character sheets, damage, effects, and the dice pools derived from them."""
