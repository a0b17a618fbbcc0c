"""Where the balls are in one game: in play, held in a gizmo, or waiting in an exit."""

from collections.abc import Callable, Iterator
from itertools import product
from math import dist

from gizmoball.board.events import ARRIVAL, LAUNCH
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart
from gizmoball.game.layout import Layout, Position
from gizmoball.physics.ball import IN_PLAY, WAITING, Ball, Place
from gizmoball.physics.geometry import BALL_RADIUS, Point

Record = Callable[[str, str, str], None]  # It takes an event's kind, gizmo and ball.


class Custody:
    """A game's balls. Only `put_in_play` and `keep_in` change a ball's `place`."""

    def __init__(self, layout: Layout, record: Record) -> None:
        """Make the board's balls, in file order. None is in play until it is served."""
        self.layout, self.record = layout, record
        starts = layout.wiring.board.balls
        self.balls = [Ball(s.name, s.platform, s.x, s.y, s.vx, s.vy) for s in starts]
        self.crossing: list[Ball] = []  # The balls that are passing through gizmos.
        self.arriving: list[Ball] = []  # The balls that are waiting in exits.
        self.times_kept = 0  # Calls of `keep_in`. It gives the held balls their order.

    def start_of(self, ball: Ball) -> BallStart:
        """Return the item that says where a ball starts, and how fast."""
        start = self.layout.wiring.board.find(ball.name)
        assert isinstance(start, BallStart)
        return start

    def put_in_play(self, ball: Ball, inside: tuple[str, ...]) -> None:
        """Put a ball into play. It passes freely out of any gizmo named in `inside`."""
        ball.place, ball.inside = Place(IN_PLAY), inside
        self.layout.activate(ball.platform).add(ball)
        if inside:
            self.follow(ball)

    def follow(self, ball: Ball) -> None:
        """Note that a ball is passing through a gizmo."""
        if ball not in self.crossing:
            self.crossing.append(ball)

    def keep_in(self, ball: Ball, state: str, gizmo: Gizmo, point: Point) -> None:
        """Keep a ball out of play at a point in a gizmo, as HELD or as WAITING."""
        if ball in self.layout.worlds[ball.platform].balls:
            self.layout.worlds[ball.platform].remove(ball)
        self.times_kept += 1
        ball.place, ball.inside = Place(state, gizmo.name, self.times_kept), ()
        ball.platform, (ball.x, ball.y) = gizmo.platform, point
        if state == WAITING:
            self.arriving.append(ball)

    def kept_in(self, gizmo: Gizmo) -> list[Ball]:
        """Return the balls that are held or waiting in a gizmo, the earliest first."""
        balls = [ball for ball in self.balls if ball.place.gizmo == gizmo.name]
        return sorted(balls, key=lambda ball: ball.place.order)

    def let_out(self, ball: Ball, event_kind: str) -> bool:
        """Put a held or waiting ball into play, and record a LAUNCH or an ARRIVAL.

        Return False, and do nothing, if another ball is in the way.
        """
        if not self.layout.worlds[ball.platform].has_room(ball.x, ball.y):
            return False
        self.record(event_kind, ball.place.gizmo, ball.name)
        self.put_in_play(ball, (ball.place.gizmo,))
        return True

    def let_arrive(self, balls: list[Ball]) -> None:
        """Let waiting balls out of their exits. One that has no room waits on."""
        for ball in balls:
            if ball.place.state == WAITING:
                self.let_out(ball, ARRIVAL)
        self.arriving = [ball for ball in self.arriving if ball.place.state == WAITING]

    def carry(self, gizmo: Gizmo, position: Position) -> None:
        """Put a gizmo at a position where it fits, with the balls that are in it."""
        platform, x, y = position
        for ball in self.kept_in(gizmo):
            ball.platform = platform
            ball.x, ball.y = ball.x + x - gizmo.x, ball.y + y - gizmo.y
        self.layout.place(gizmo, position)

    def let_go(self, gizmo: Gizmo) -> None:
        """Put a removed gizmo's balls into play. Any that share a point spread out."""
        world, points = self.layout.worlds[gizmo.platform], self.open_points(gizmo)
        for ball in self.kept_in(gizmo):
            here = ball.x, ball.y
            if not world.has_room(*here):
                ball.x, ball.y = next(points, here)
            if not self.let_out(ball, LAUNCH):  # The whole platform is full.
                self.keep_in(ball, WAITING, gizmo, here)

    def open_points(self, gizmo: Gizmo) -> Iterator[Point]:
        """Yield points with room for a ball, four to a cell, the gizmo's own first."""
        layout, platform = self.layout, gizmo.platform
        cells = set(layout.wiring.board.platform(platform).cells())
        cells -= layout.taken_cells(platform, besides=gizmo)
        offsets = list(product([BALL_RADIUS, 1 - BALL_RADIUS], repeat=2))
        grid = [(x + dx, y + dy) for x, y in sorted(cells) for dx, dy in offsets]
        grid.sort(key=lambda xy: (not gizmo.contains(*xy), dist(xy, gizmo.centre)))
        yield from (xy for xy in grid if layout.worlds[platform].has_room(*xy))
