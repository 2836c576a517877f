"""Playtests that are started from the browser: their routes, their queue and their reports."""
