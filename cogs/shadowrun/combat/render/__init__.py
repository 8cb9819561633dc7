"""Renders the views of attacks, damage and healing."""
