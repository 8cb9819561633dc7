"""Edgewise: a Discord bot that runs the mechanics of a tabletop game."""
