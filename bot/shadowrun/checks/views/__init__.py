"""Projections of dice-pool rolls for a viewer."""
