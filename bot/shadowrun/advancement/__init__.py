"""Spending karma on a sheet."""
