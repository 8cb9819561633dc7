"""Shadowrun's part of a game session."""
