"""The score, the multiplier and the flashes, all worked out from a game's events."""

from collections import deque
from typing import NamedTuple

from gizmoball.board.events import ARRIVAL, BANK, HIT, LOST, Event
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.kinds import is_wall

HIGHEST_MULTIPLIER = 5
MOST_AWARDS = 5  # How many of the latest are remembered, to be drawn.
FLASH_SECONDS = 0.15
ARROW_SECONDS = 0.8  # How long arrows point at a ball that has left a transporter.
ROUNDING = 1e-6  # Seconds, added so that rounding never cuts a flash a step short.


class Award(NamedTuple):
    """The points for one hit, with its time and the gizmo that was hit."""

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
        # For each gizmo that has flashed, the glyph and the time when the flash ends.
        self.lit: dict[str, tuple[str, float]] = {}
        self.arrows: dict[str, float] = {}  # By ball, the time when its arrows end.

    def update(self, event: Event, gizmo: Gizmo) -> None:
        """Update the score, the multiplier and the flashes for an event at a gizmo.

        Only a named bank raises the multiplier. A target with no bank does not. A
        bumper that is only a wall flashes when it is set off, but not when it is hit.
        """
        if event.kind == HIT:
            self.hits[gizmo.name] += 1
            if points := gizmo.points * self.multiplier:
                self.score += points
                self.awards.append(Award(event.time, gizmo.name, points))
        elif event.kind == BANK and gizmo.bank:
            self.multiplier = min(self.multiplier + 1, HIGHEST_MULTIPLIER)
        elif event.kind == LOST:
            self.multiplier = 1
        elif event.kind == ARRIVAL:
            self.arrows[event.ball] = event.time + ARROW_SECONDS
        glyph = gizmo.flashes.get(event.kind)
        if glyph and not (event.kind == HIT and is_wall(gizmo)):
            self.lit[gizmo.name] = glyph, event.time + FLASH_SECONDS + ROUNDING

    def flashes(self, now: float) -> dict[str, str]:
        """Return the glyph to draw for each gizmo that is flashing."""
        return {name: glyph for name, (glyph, end) in self.lit.items() if now < end}
