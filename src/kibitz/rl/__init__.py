"""Games as PettingZoo environments. Needs the extra ``rl``."""

try:
    from kibitz.rl.environment import Environment, env
except ModuleNotFoundError as missing:
    if (missing.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        'kibitz.rl needs PettingZoo. In Kibitz\'s folder, run: pip install ".[rl]"',
        name=missing.name,
    ) from None

__all__ = ["Environment", "env"]
