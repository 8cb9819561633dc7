"""Shadowrun, fourth edition. Each subpackage is a subject, with its rules, parsing and actions."""
