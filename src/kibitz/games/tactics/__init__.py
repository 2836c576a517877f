"""FGA Tactics: two armies of engineering students fight over course places."""
