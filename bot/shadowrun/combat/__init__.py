"""Weapons, attacks, armour, resisting damage, and healing."""
