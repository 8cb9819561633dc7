"""Defines `UserError`, raised for invalid input or a denied action."""


class UserError(Exception):
    """An error shown to the user. The message is plain text that states the problem and how to fix it."""
