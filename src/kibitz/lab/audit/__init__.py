"""An audit: experiments that show what is too strong, useless or unfair in a game."""
