"""The secret dice of a live table, which anybody can check once the seed is revealed."""

import hashlib
import hmac
import secrets

from kibitz.engine import Chance


def new_seed() -> str:
    """256 bits from the operating system, in hex."""
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    """What is public from the start: SHA-256 of the seed's bytes."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


class SecretDice(Chance):
    """Draw n is HMAC-SHA256(seed, n as 8 bytes), both big-endian, modulo the number of ways."""

    def __init__(self, seed: str, drawn: int) -> None:
        self._key = bytes.fromhex(seed)
        self.drawn = drawn
        self.draws: list[list[int]] = []
        """Each as ``[n, ways, result]``."""

    def below(self, count: int) -> int:
        digest = hmac.digest(self._key, self.drawn.to_bytes(8), "sha256")
        result = int.from_bytes(digest) % count
        self.draws.append([self.drawn, count, result])
        self.drawn += 1
        return result
