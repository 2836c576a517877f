"""Conquest: world war with an economy and diplomacy."""
