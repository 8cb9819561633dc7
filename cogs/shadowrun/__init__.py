"""Shadowrun's commands."""
