"""What the panel advises on: which bank to aim for, and when a ball is cradled."""

import re
from math import inf

from gizmoball.board.kinds import Target
from gizmoball.game.scoreboard import HIGHEST_MULTIPLIER
from gizmoball.game.simulation import Simulation
from gizmoball.physics.geometry import BAR_SWING

READING_SECONDS = 2  # The line stays the same for at least this long.
CHECK_SECONDS = 0.25  # After that, it is worked out again this often.
CRADLE_SPEED, CRADLE_GAP = 0.5, 0.1  # A cradled ball is this slow, and this near a bar.


class Advice:
    """The line on the screen. It changes slowly enough to be read."""

    def __init__(self) -> None:
        """Start with nothing to say."""
        self.text, self.due = "", -inf  # The line, and when to work it out again.

    def line(self, simulation: Simulation, platform: str) -> str:
        """Return a platform's `bank_advice`, or the last line if that is still new."""
        if simulation.time >= self.due:
            text = bank_advice(simulation, platform)
            wait = CHECK_SECONDS if text == self.text else READING_SECONDS
            self.text, self.due = text, simulation.time + wait
        return self.text


def bank_advice(simulation: Simulation, platform: str) -> str:
    """Return advice such as "Drop both of TOP for x2", or "" if no bank has targets up.

    The board's description is on the screen too, so if it names any of a platform's
    banks, speak only of those. Prefer a bank that frees a held ball, and then the one
    with the fewest targets standing. A bank's name is always in capitals.
    """
    multiplier = simulation.scoreboard.multiplier
    raises = f" for x{multiplier + 1}" if multiplier < HIGHEST_MULTIPLIER else ""
    options = []
    banks = {
        gizmo.bank: gizmo for gizmo in simulation.gizmos.on(platform) if gizmo.bank
    }
    named = banks.keys() & re.findall(r"\w+", simulation.board.description.upper())
    for name in named or banks:
        bank = simulation.game.bank(banks[name])
        left = sum(isinstance(each, Target) and not each.down for each in bank)
        frees = any(
            simulation.game.held(each)
            for target in bank
            for each in simulation.game.linked(target)
        )
        advice = f"Drop {how_many(left, len(bank))}{name}"
        advice += " for multiball" if frees and len(simulation.balls) > 1 else raises
        options += [(not frees, left, advice)] if left else []
    return min(options)[-1] if options else ""


def is_cradled(simulation: Simulation) -> bool:
    """Return True if a ball lies against a flipper that has been swung to point up."""
    return any(
        ball.speed < CRADLE_SPEED
        and ball.platform == simulation.gizmos.named(name).platform
        and bar.gap(ball.x, ball.y) < CRADLE_GAP
        for name, bar in simulation.worlds.bars.items()
        if bar.angle == BAR_SWING and bar.end[1] < bar.y - 1
        for ball in simulation.balls
    )


def how_many(left: int, size: int) -> str:
    """Return the words that go before a bank's name, for so many targets left.

    >>> how_many(3, 3), how_many(2, 2), how_many(1, 2), how_many(1, 1)
    ('all 3 of ', 'both of ', '1 more of ', '')
    """
    if left < size:
        return f"{left} more of "
    return {1: "", 2: "both of "}.get(size, f"all {size} of ")
