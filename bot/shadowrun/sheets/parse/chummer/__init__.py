"""What the readers of each edition's files from Chummer, a character generator, share."""
