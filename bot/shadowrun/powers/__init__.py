"""Using critter and spirit powers."""
