"""Renders the views of dice-pool rolls."""
