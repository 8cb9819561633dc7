"""Renderers of character sheets."""
