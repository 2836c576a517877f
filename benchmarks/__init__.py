"""Kibitz beside its peers, on the same work. ``./bench`` runs them."""
