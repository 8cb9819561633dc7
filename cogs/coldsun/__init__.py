"""Cold Sun's commands."""
