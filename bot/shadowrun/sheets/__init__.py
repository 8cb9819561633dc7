"""Editing, importing and exporting a whole sheet."""
