"""Projections of a fight for a viewer."""
