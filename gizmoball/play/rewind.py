"""A match that can be wound back.

The same moves always give the same game. So it is enough to keep a copy of the match
each second, with the moves made since: rewind replays them on the copy.
"""

from collections import deque
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from gizmoball.board.events import Event
from gizmoball.board.items import KeyMove
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.match import Match, Move

LONGEST_REWIND = 10  # Seconds.

# Slow work calls this before each step, with words that say how far it has got. It
# raises an exception if the player wants the work to stop.
Progress = Callable[[str], None]


class Second(NamedTuple):
    """A copy of the match as a second began, and each (step, move) of that second."""

    match: Match
    moves: list[tuple[int, Move]]


class Recorder:
    """Plays a match, and remembers its last few seconds."""

    def __init__(self, match: Match) -> None:
        """Start recording."""
        self.match = match
        self.past = deque([Second(deepcopy(match), [])], maxlen=LONGEST_REWIND + 1)

    def move(self, move: Move) -> None:
        """Make a move, and remember it."""
        self.past[-1].moves.append((self.match.simulation.steps, move))
        self.match.move(move)

    def step(self) -> list[Event]:
        """Play one step, unless the match is over, and return its events."""
        if self.match.over:
            return []
        events = self.match.step()
        if self.match.simulation.steps % STEPS_PER_SECOND == 0:
            self.past.append(Second(deepcopy(self.match), []))
        return events

    def rewind(self, progress: Progress = lambda _: None) -> bool:
        """Go back a second, or to time 0. Return False if that is not remembered.

        The replay is on a copy, so nothing has changed if it is stopped part way.
        """
        target = max(0, self.match.simulation.steps - STEPS_PER_SECOND)
        earlier = [
            second for second in self.past if second.match.simulation.steps <= target
        ]
        if not earlier or not self.match.simulation.steps:
            return False
        start, moves = earlier[-1]
        match, steps = deepcopy(start), range(start.simulation.steps, target)
        for done, step in enumerate(steps):
            progress(f"Rewinding: {done / len(steps):.0%}.")
            for move in [move for when, move in moves if when == step]:
                match.move(move)
            match.step()
        moves[:] = [(when, move) for when, move in moves if when < target]
        self.match, self.past = match, deque(earlier, self.past.maxlen)
        self.let_go()
        return True

    def let_go(self) -> None:
        """Release every key, so that no flipper is left up with no finger on it."""
        for key in sorted(self.match.keys_down):
            self.move(KeyMove(key, "up"))
