"""The advice line: which bank the player should aim for now."""

from math import inf

from gizmoball.board.kinds import Target
from gizmoball.scoreboard import HIGHEST_MULTIPLIER
from gizmoball.simulation import Simulation

READING_SECONDS = 2  # The line stays the same for at least this long.


class Advice:
    """The line on the screen. It changes slowly enough to be read."""

    def __init__(self) -> None:
        """Start with nothing to say."""
        self.text, self.changed = "", -inf  # The line, and when it last changed.

    def line(self, game: Simulation, platform: str) -> str:
        """Return a platform's `bank_advice`, or the last line if that is still new."""
        if game.time >= self.changed + READING_SECONDS:
            text = bank_advice(game, platform)
            if text != self.text:
                self.text, self.changed = text, game.time
        return self.text


def bank_advice(game: Simulation, platform: str) -> str:
    """Return advice such as "Drop both of TOP for x2", or "" if no bank has targets up.

    Of a platform's banks, prefer one that frees a held ball, and then the one with the
    fewest targets standing. A bank's name is always in capitals.
    """
    multiplier = game.scoreboard.multiplier
    raises = f" for x{multiplier + 1}" if multiplier < HIGHEST_MULTIPLIER else ""
    options = []
    for name, member in {g.bank: g for g in game.gizmos_on(platform) if g.bank}.items():
        bank = game.bank(member)
        left = sum(isinstance(each, Target) and not each.down for each in bank)
        frees = any(game.held(each) for target in bank for each in game.linked(target))
        advice = f"Drop {how_many(left, len(bank))}{name}"
        advice += " for multiball" if frees and len(game.balls) > 1 else raises
        options += [(not frees, left, advice)] if left else []
    return min(options)[-1] if options else ""


def how_many(left: int, size: int) -> str:
    """Return the words that go before a bank's name, for so many targets left.

    >>> how_many(3, 3), how_many(2, 2), how_many(1, 2), how_many(1, 1)
    ('all 3 of ', 'both of ', '1 more of ', '')
    """
    if left < size:
        return f"{left} more of "
    return {1: "", 2: "both of "}.get(size, f"all {size} of ")
