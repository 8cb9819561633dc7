"""Renders the views of spells and conjuring."""
