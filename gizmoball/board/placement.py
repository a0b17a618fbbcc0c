"""Check that balls start clear of everything, and move those that do not.

A file's overlapping ball is moved (`move_overlapping_balls`). In the editor, a change
that would make a ball overlap is refused (`check_balls`).
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import dist, floor, hypot

from gizmoball.board.board import Board, cell_of
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Item, Platform
from gizmoball.errors import BoardError
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    BALL_RADIUS,
    TINY,
    Point,
    Segment,
    edges,
)

FURTHEST_MOVE = 1.0  # How distance an overlapping ball may be moved, in L.
SEARCH_STEPS = 20  # Grid lines to an L, in the search for a clear spot.


def cells_near(x: float, y: float, distance: float) -> Iterator[tuple[int, int]]:
    """Yield the cells that come within a distance of (x, y), across or down."""
    for row in range(floor(y - distance), floor(y + distance) + 1):
        for column in range(floor(x - distance), floor(x + distance) + 1):
            yield column, row


def grid_lines(middle: float) -> list[float]:
    """Return the multiples of 0.05 from 1L below a coordinate to 1L above it."""
    nearest = round(middle * SEARCH_STEPS)
    return [
        (nearest + n) / SEARCH_STEPS for n in range(-SEARCH_STEPS, SEARCH_STEPS + 1)
    ]


def gizmos_near(
    board: Board, platform: str, x: float, y: float, distance: float
) -> list[Gizmo]:
    """Return the gizmo in each cell near a point. A large one may appear twice."""
    found = (board.gizmo_at(platform, *cell) for cell in cells_near(x, y, distance))
    return [gizmo for gizmo in found if gizmo]


def home_of(board: Board, platform: str, x: float, y: float) -> Gizmo | None:
    """Return the gizmo, such as an absorber, that a ball at (x, y) may start in."""
    near = gizmos_near(board, platform, x, y, TINY)
    return next((gizmo for gizmo in near if gizmo.houses(x, y)), None)


def is_held(board: Board, ball: BallStart) -> bool:
    """Return True if a ball starts held in a gizmo, where nothing can overlap it."""
    inside = FIELD.contains(ball.x, ball.y)
    return ball.still and inside and bool(home_of(board, ball.platform, ball.x, ball.y))


class BallPlacer:
    """Places balls one at a time, each clear of walls, gizmos and the balls before."""

    def __init__(self, board: Board) -> None:
        """Start with no ball placed."""
        self.board = board
        self.placed: defaultdict[tuple[str, int, int], list[BallStart]]  # By cell.
        self.placed = defaultdict(list)

    def balls_near(
        self, platform: str, x: float, y: float, distance: float
    ) -> list[BallStart]:
        """Return the placed balls in the cells near a point."""
        cells = cells_near(x, y, distance)
        return [ball for xy in cells for ball in self.placed.get((platform, *xy), [])]

    def obstacle(self, ball: BallStart, x: float, y: float) -> Item | None:
        """Return what a ball would overlap at (x, y). A platform means its walls."""
        platform = self.board.platform(ball.platform)
        if not platform.contains(x, y):
            return platform
        home = home_of(self.board, ball.platform, x, y)
        if home and ball.still:
            return None  # Any number of balls may be held in one spot.
        edge = BALL_RADIUS - TINY
        if not platform.contains(x - edge, y - edge, 2 * edge, 2 * edge):
            return platform
        for other in self.balls_near(ball.platform, x, y, BALL_DIAMETER):
            if hypot(x - other.x, y - other.y) < BALL_DIAMETER - TINY:
                return other
        for gizmo in gizmos_near(self.board, ball.platform, x, y, BALL_RADIUS):
            if gizmo is not home and gizmo.overlaps(x, y):
                return gizmo
        return None

    def place(self, ball: BallStart) -> Item | None:
        """Place a ball where it is and return None, or return what is in its way."""
        if obstacle := self.obstacle(ball, ball.x, ball.y):
            return obstacle
        if not is_held(self.board, ball):
            self.placed[ball.platform, floor(ball.x), floor(ball.y)].append(ball)
        return None

    def place_nearest(self, ball: BallStart) -> BallStart | None:
        """Place a ball at the nearest clear spot within 1L. Return it, or None."""
        if max(abs(ball.x), abs(ball.y)) > FIELD.width + FURTHEST_MOVE:
            return None
        for x, y in self.candidates(ball):
            if not self.obstacle(ball, x, y):
                moved = replace(ball, x=x, y=y)
                self.place(moved)
                return moved
        return None

    def candidates(self, ball: BallStart) -> list[Point]:
        """Return the spots to try for a ball, nearest first.

        They are the spot where it just touches each nearby surface, and a fine grid.
        """
        centre = ball.x, ball.y
        where = ball.platform, ball.x, ball.y, FURTHEST_MOVE + BALL_DIAMETER
        others = [(other.x, other.y) for other in self.balls_near(*where)]
        shapes = edges(self.board.platform(ball.platform).corners())
        shapes += [Segment(other, other, BALL_RADIUS) for other in others]
        for gizmo in gizmos_near(self.board, *where):
            shapes += gizmo.shapes()
        touches = [shape.touch(*centre) for shape in shapes]
        spots = [(ball.x - gap * nx, ball.y - gap * ny) for gap, nx, ny in touches]
        spots += product(grid_lines(ball.x), grid_lines(ball.y))
        # In a crowd nearly every spot is under a ball. Drop those here, for speed.
        for other in sorted(others, key=partial(dist, centre)):
            spots = [spot for spot in spots if dist(spot, other) > BALL_DIAMETER - TINY]
        spots = [spot for spot in spots if dist(spot, centre) <= FURTHEST_MOVE + TINY]
        return sorted(spots, key=partial(dist, centre))


def overlap_message(ball: BallStart, obstacle: Item) -> str:
    """Return a message that says what a ball overlaps."""
    if isinstance(obstacle, Platform):
        return f"{ball} is not inside the walls of {obstacle}"
    return f"{ball} overlaps {obstacle}"


def check_balls(board: Board, changed: list[Item]) -> None:
    """Raise BoardError if a ball overlaps something, looking near changed items."""
    affected = {
        ball.name: ball for item in changed for ball in balls_affected(board, item)
    }
    for ball in affected.values():
        placer = BallPlacer(board)
        if not is_held(board, ball):
            for other in balls_around(board, ball.platform, *cell_of(ball)):
                gap = hypot(other.x - ball.x, other.y - ball.y)
                if other is not ball and gap < BALL_DIAMETER:
                    placer.place(other)
        if obstacle := placer.place(ball):
            raise BoardError(f"{overlap_message(ball, obstacle)}; move one of them")


def balls_affected(board: Board, item: Item) -> list[BallStart]:
    """Return the balls that a change to an item may have left overlapping."""
    if isinstance(item, Gizmo):
        return balls_around(
            board, item.platform, item.x, item.y, item.width, item.height
        )
    items = [board.find(item.name), *board.contents(item.name)]
    return [each for each in items if isinstance(each, BallStart)]


def balls_around(
    board: Board, platform: str, x: int, y: int, width: int = 1, height: int = 1
) -> list[BallStart]:
    """Return the balls in a rectangle of cells, or in a cell next to it."""
    cells = product(range(x - 1, x + width + 1), range(y - 1, y + height + 1))
    return [ball for cell in cells for ball in board.balls_at(platform, *cell)]


def move_overlapping_balls(
    board: Board,
) -> Iterator[tuple[BallStart, Item, BallStart | None]]:
    """Move each ball that overlaps something, or delete it if no spot is clear.

    Yield each such ball, what was in its way, and the ball as moved or None.
    """
    placer = BallPlacer(board)
    # Balls that fit go first, so that a moved ball never takes one's spot.
    for ball, obstacle in [(ball, placer.place(ball)) for ball in board.balls]:
        if obstacle:
            moved = placer.place_nearest(ball)
            if moved:
                board.update(moved)
            else:
                board.delete(ball)
            yield ball, obstacle, moved
