"""Learning from approved corrections."""
