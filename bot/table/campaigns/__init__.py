"""Moving a whole campaign between tables."""
