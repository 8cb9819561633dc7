"""Shared primitives: value objects, dice, user errors and input scanning."""
