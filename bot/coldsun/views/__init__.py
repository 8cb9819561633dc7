"""Projections of Cold Sun rolls, sheets and fights for a viewer."""
