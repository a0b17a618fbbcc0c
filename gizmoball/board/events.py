"""What happens in a game. Score, flashes and lives all read these events."""

from typing import NamedTuple

from gizmoball.board.items import KeyMove

HIT = "hit"  # A ball has hit a gizmo, or a platform's walls.
CATCH = "catch"  # The gizmo that it hit has taken it out of play.
LAUNCH = "launch"  # A gizmo has fired a ball that it held.
ARRIVAL = "arrival"  # A ball has come out of a transporter.
BANK = "bank"  # The last target of a bank has dropped.
KEY = "key"  # A key has gone down or come up.
ACTION = "action"  # A gizmo's action has run, as after a hit or a key.
LOST = "lost"  # The last ball in play has drained, and that has cost a life.


class Event(NamedTuple):
    """One thing that has happened, with the names of what took part."""

    time: float
    kind: str  # HIT, CATCH or another of the above.
    gizmo: str = ""  # For a hit on a wall, this is the name of its platform.
    ball: str = ""
    cause: str | KeyMove = ""  # What set off an ACTION, or the key of a KEY.
