"""Parser for files from Chummer 5, a character generator for Shadowrun's fifth edition."""
