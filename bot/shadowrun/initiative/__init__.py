"""Initiative order, passes and combat turns."""
