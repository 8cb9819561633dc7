"""The game-independent model of a channel: rows, permissions, visibility, characters, fight and log."""
