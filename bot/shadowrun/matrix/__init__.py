"""Hacking, technomancers and drones. Cybercombat is in `bot.shadowrun.combat`, with other attacks."""
