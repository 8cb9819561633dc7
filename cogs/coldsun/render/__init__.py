"""Renders Cold Sun views."""
