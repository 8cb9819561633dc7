"""Cold Sun: 3d6 plus modifiers against a Difficulty Class."""
