"""Refusals that are the table's and not the game's."""

from kibitz.engine import Refusal


class NotFound(Refusal):
    """No such table or seat."""


class Unauthorised(Refusal):
    """No token, or one that this table does not know."""


class Forbidden(Refusal):
    """A good token that does not give this right."""


class Unavailable(Refusal):
    """The database or the rules failed. Nothing changed, unless it is ``storage_unsure``."""
