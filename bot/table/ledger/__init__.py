"""Each character's experience and money, in any game. A game subclasses the rows to name its currencies."""
