"""Renderers of a fight."""
