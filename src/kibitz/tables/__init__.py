"""Live tables: seats, the log, clocks, bots' turns and storage. Knows no transport."""
