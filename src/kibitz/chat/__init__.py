"""Text commands at a table, and the Discord adapter over them. Knows no game."""
