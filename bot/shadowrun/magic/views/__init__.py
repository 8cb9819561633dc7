"""Projections of spells and conjuring for a viewer."""
