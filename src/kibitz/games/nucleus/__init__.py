"""Projet Nucleus combat, after Mara-Li."""
