"""Parser for saves from Chummer, a character generator for Shadowrun's fourth edition."""
