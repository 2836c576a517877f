"""Dice as people write them: reading a roll, rolling it, and its exact odds."""
