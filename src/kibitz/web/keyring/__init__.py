"""What the server keeps for a browser: its tokens and its saved things, under one key."""
