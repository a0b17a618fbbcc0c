"""The score, the multiplier and the flashes, all worked out from a game's events."""

from collections import deque
from typing import NamedTuple

from gizmoball.board.events import BANK, HIT, LOST, Event
from gizmoball.board.gizmos import Gizmo

HIGHEST_MULTIPLIER = 5
MOST_AWARDS = 5
FLASH_SECONDS = 0.15
ROUNDING = 1e-6  # Seconds. With it, every flash lasts the same number of steps.


class Award(NamedTuple):
    """Points, and when and where they were scored."""

    time: float
    gizmo: str
    points: int


class Scoreboard:
    """A game's score, multiplier, counts of hits, and flashing gizmos."""

    def __init__(self, names: list[str]) -> None:
        """Start with no score, and no hits on the gizmos with these names."""
        self.score, self.multiplier = 0, 1
        self.awards: deque[Award] = deque(maxlen=MOST_AWARDS)  # The latest.
        self.hits = dict.fromkeys(names, 0)
        self.lit: dict[str, tuple[str, float]] = {}  # A flash's glyph, and its end.

    def read(self, event: Event, gizmo: Gizmo) -> None:
        """Take note of something that has happened to a gizmo."""
        if event.kind == HIT:
            self.hits[gizmo.name] += 1
            if points := gizmo.points * self.multiplier:
                self.score += points
                self.awards.append(Award(event.time, gizmo.name, points))
        elif event.kind == BANK and gizmo.bank:
            self.multiplier = min(self.multiplier + 1, HIGHEST_MULTIPLIER)
        elif event.kind == LOST:
            self.multiplier = 1
        if look := gizmo.flashes.get(event.kind):
            self.lit[gizmo.name] = look, event.time + FLASH_SECONDS + ROUNDING

    def flashes(self, now: float) -> dict[str, str]:
        """Return the glyph to draw for each gizmo that is flashing."""
        return {name: look for name, (look, end) in self.lit.items() if now < end}
