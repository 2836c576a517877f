from support.postgres import location, postgres

__all__ = ["location", "postgres"]
