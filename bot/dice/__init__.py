"""Plain dice notation, such as 4d6kh3+2."""
