"""The balls of one game. Each is in play, held in a gizmo, or waiting in an exit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from math import dist

from gizmoball.board.events import ARRIVAL, LAUNCH
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart
from gizmoball.board.placement import home_of
from gizmoball.game.live_gizmos import LiveGizmos
from gizmoball.physics.ball import IN_PLAY, WAITING, Ball, Place
from gizmoball.physics.geometry import BALL_RADIUS, Point

Record = Callable[[str, str, str], None]  # It takes an event's kind, gizmo and ball.


class LiveBalls(list[Ball]):
    """A game's balls, in file order.

    Only `put_in_play` and `keep_in` change a ball's `place`.
    """

    # Naming the attributes here makes every step a little quicker.
    __slots__ = "gizmos", "worlds", "record", "passing", "waiting", "times_kept"

    def __init__(self, gizmos: LiveGizmos, record: Record) -> None:
        """Make the board's balls. None is in a world until it is served."""
        self.gizmos, self.worlds, self.record = gizmos, gizmos.worlds, record
        for start in gizmos.wiring.board.balls:
            x, y, vx, vy = start.numbers()
            self.append(Ball(start.name, start.platform, x, y, vx, vy))
        self.passing: list[Ball] = []  # Those in play that are passing through gizmos.
        self.waiting: list[Ball] = []  # Those that are waiting in exits.
        self.times_kept = 0  # Calls of `keep_in`. It gives the held balls their order.

    # Where a ball starts

    def start_of(self, ball: Ball) -> BallStart:
        """Return the item that says where a ball starts, and how fast."""
        start = self.gizmos.wiring.board.find(ball.name)
        assert isinstance(start, BallStart)
        return start

    def home_of(self, ball: Ball) -> Gizmo | None:
        """Return the absorber that a ball starts in, or None if it has none left."""
        start = self.start_of(ball)
        home = home_of(self.gizmos.wiring.board, start.platform, start.x, start.y)
        if home and home.name not in self.gizmos.removed:
            return self.gizmos.named(home.name)
        return None

    def as_start(self, ball: Ball) -> BallStart:
        """Return a start that would put a ball where it now is, as fast as it now goes.

        The board does not know that a gizmo has moved. So a ball that is kept in one
        starts in that gizmo as it is saved.
        """
        platform, x, y = ball.platform, ball.x, ball.y
        if name := ball.place.gizmo:
            now, saved = self.gizmos.named(name), self.gizmos.saved(name)
            platform, x, y = (
                saved.platform,
                x + (saved.x - now.x),
                y + (saved.y - now.y),
            )
        start = self.start_of(ball)
        return replace(start, platform=platform, x=x, y=y, vx=ball.vx, vy=ball.vy)

    # Into play

    def has_room(self, platform: str, point: Point, leaving: str) -> bool:
        """Return True if a ball may be put into play at a point just now.

        It must overlap no other ball, and no gizmo but the one that it is `leaving`.
        """
        if not self.worlds[platform].has_room(*point):
            return False
        return all(
            name == leaving for name in self.gizmos.overlapping(platform, *point)
        )

    def put_in_play(self, ball: Ball, leaving: str) -> None:
        """Put a ball into play. It passes freely out of the gizmo named, if any is."""
        ball.place, ball.inside = Place(IN_PLAY), (leaving,) if leaving else ()
        self.worlds.activate(ball.platform).add(ball)
        if leaving:
            self.note_passing(ball)

    def note_passing(self, ball: Ball) -> None:
        """Note that a ball is passing through a gizmo, to follow it until it is out."""
        if ball not in self.passing:
            self.passing.append(ball)

    def let_out(self, ball: Ball, event_kind: str) -> bool:
        """Put a held or waiting ball into play, and record a LAUNCH or an ARRIVAL.

        Return False, and do nothing, if something is in the way.
        """
        if not self.has_room(ball.platform, (ball.x, ball.y), ball.place.gizmo):
            return False
        self.record(event_kind, ball.place.gizmo, ball.name)
        self.put_in_play(ball, ball.place.gizmo)
        return True

    def let_arrive(self, balls: list[Ball]) -> None:
        """Let waiting balls out of their exits. One that has no room waits on."""
        for ball in balls:
            if ball.place.state == WAITING:
                self.let_out(ball, ARRIVAL)
        self.waiting = [ball for ball in self.waiting if ball.place.state == WAITING]

    def empty_removed(self, gizmo: Gizmo) -> None:
        """Put a removed gizmo's balls into play. Any that have no room spread out."""
        points = self.open_points(gizmo)
        for ball in self.kept_in(gizmo):
            here = ball.x, ball.y
            if not self.has_room(gizmo.platform, here, gizmo.name):
                ball.x, ball.y = next(points, here)
            if not self.let_out(ball, LAUNCH):  # The whole platform is full.
                self.keep_in(ball, WAITING, gizmo, here)

    def open_points(self, gizmo: Gizmo) -> Iterator[Point]:
        """Yield points with room for a ball, four to a cell, the gizmo's own first."""
        cells = sorted(self.gizmos.wiring.board.platform(gizmo.platform).cells())
        offsets = list(product([BALL_RADIUS, 1 - BALL_RADIUS], repeat=2))
        grid = [(x + dx, y + dy) for x, y in cells for dx, dy in offsets]
        grid.sort(key=lambda xy: (not gizmo.contains(*xy), dist(xy, gizmo.centre)))
        yield from (xy for xy in grid if self.has_room(gizmo.platform, xy, gizmo.name))

    # Out of play

    def keep_in(self, ball: Ball, state: str, gizmo: Gizmo, point: Point) -> None:
        """Keep a ball out of play at a point in a gizmo, as HELD or as WAITING."""
        if ball in self.worlds[ball.platform].balls:
            self.worlds[ball.platform].remove(ball)
        self.times_kept += 1
        ball.place, ball.inside = Place(state, gizmo.name, self.times_kept), ()
        ball.platform, (ball.x, ball.y) = gizmo.platform, point
        if state == WAITING:
            self.waiting.append(ball)

    def kept_in(self, gizmo: Gizmo) -> list[Ball]:
        """Return the balls that are held or waiting in a gizmo, the earliest first."""
        balls = [ball for ball in self if ball.place.gizmo == gizmo.name]
        return sorted(balls, key=lambda ball: ball.place.order)
