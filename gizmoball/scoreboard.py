"""The score and the flashing lights, both worked out from a game's events."""

from gizmoball.board.events import HIT, Event
from gizmoball.board.gizmos import Gizmo

FLASH_SECONDS = 0.15
ROUNDING = 1e-6


class Scoreboard:
    """What a game has come to so far."""

    def __init__(self, names: list[str]) -> None:
        """Start at nothing, for the gizmos with these names."""
        self.score = 0
        self.hits = dict.fromkeys(names, 0)
        self.lit: dict[str, tuple[str, float]] = {}  # A look, and when it ends.

    def read(self, event: Event, gizmo: Gizmo) -> None:
        """Take note of something that has happened to a gizmo."""
        if event.kind == HIT:
            self.hits[gizmo.name] += 1
            self.score += gizmo.points
        if look := gizmo.flashes.get(event.kind):
            self.lit[gizmo.name] = look, event.time + FLASH_SECONDS + ROUNDING

    def flashes(self, now: float) -> dict[str, str]:
        """Return the look of each gizmo that is flashing."""
        return {name: look for name, (look, end) in self.lit.items() if now < end}
