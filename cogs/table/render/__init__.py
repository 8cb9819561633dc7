"""Renders the views that all games share: the log, pending rolls and undo."""
