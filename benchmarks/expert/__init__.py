"""How well the expert plays. Each module with ``rows`` is a part of its own."""
