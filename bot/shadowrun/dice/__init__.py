"""Dice results, test evaluation, rule sets, Edge and pool probabilities."""
