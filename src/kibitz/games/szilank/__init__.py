"""Szilánk RPG's group checks, by Fekete Bálint. Ids such as G2 name rules in the manual."""
