"""The games that ship with Kibitz. Each registers through the ``kibitz.games`` entry point."""
