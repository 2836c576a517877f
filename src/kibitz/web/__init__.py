"""HTTP and WebSocket over the tables, and the browser's code in ``static/``."""
