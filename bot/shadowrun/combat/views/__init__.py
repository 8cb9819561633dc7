"""Projections of attacks, damage and healing for a viewer."""
