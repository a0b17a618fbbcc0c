"""Check that balls start clear of everything, and move those that do not.

A file's overlapping ball is moved (`move_overlapping_balls`). In the editor, a change
that would make a ball overlap is refused (`check_balls`).
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import dist, floor, hypot

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Item
from gizmoball.errors import BoardError
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    BALL_RADIUS,
    TINY,
    Segment,
    edges,
)

FURTHEST_MOVE = 1.0  # How far an overlapping ball may be moved, in L.
GRID_LINES = 20  # The search for a clear position tries this many to an L.


def cells_near(x: float, y: float, distance: float) -> Iterator[tuple[int, int]]:
    """Yield the cells under a square that reaches a distance each way from (x, y)."""
    for row in range(floor(y - distance), floor(y + distance) + 1):
        for column in range(floor(x - distance), floor(x + distance) + 1):
            yield column, row


def grid_lines(middle: float) -> list[float]:
    """Return the multiples of 0.05 from 1L below a coordinate to 1L above it."""
    nearest = round(middle * GRID_LINES)
    return [(nearest + n) / GRID_LINES for n in range(-GRID_LINES, GRID_LINES + 1)]


def gizmos_near(
    board: Board, platform: str, x: float, y: float, distance: float
) -> list[Gizmo]:
    """Return the gizmos in the `cells_near` a point, once for each cell."""
    found = (board.gizmo_at(platform, *cell) for cell in cells_near(x, y, distance))
    return [gizmo for gizmo in found if gizmo]


def balls_near(
    board: Board, platform: str, x: float, y: float, distance: float
) -> Iterator[BallStart]:
    """Yield the balls whose centres are in the `cells_near` a point."""
    for cell in cells_near(x, y, distance):
        yield from board.balls_at(platform, *cell)


def home_of(board: Board, platform: str, x: float, y: float) -> Gizmo | None:
    """Return the absorber, or other gizmo that houses balls, at (x, y), or None."""
    near = gizmos_near(board, platform, x, y, TINY)
    return next((gizmo for gizmo in near if gizmo.houses(x, y)), None)


def is_held(board: Board, ball: BallStart) -> bool:
    """Return True if a ball starts held: still, and in a gizmo that houses balls."""
    inside = FIELD.contains(ball.x, ball.y)
    return ball.still and inside and bool(home_of(board, ball.platform, ball.x, ball.y))


def overlap(board: Board, ball: BallStart, placed: Board) -> str:
    """Say which wall, gizmo or other ball a ball overlaps, or return "".

    The other balls are those on `placed`, which may be the board itself.
    """
    platform, x, y = board.platform(ball.platform), ball.x, ball.y
    home = home_of(board, ball.platform, x, y) if platform.contains(x, y) else None
    if home and ball.still:
        return ""  # Any number of balls may be held at one point.
    edge = BALL_RADIUS - TINY  # A ball may just touch a wall.
    if not platform.contains(x - edge, y - edge, 2 * edge, 2 * edge):
        return f"{ball} is not inside the walls of {platform}"
    for other in balls_near(placed, ball.platform, x, y, BALL_DIAMETER):
        is_close = hypot(x - other.x, y - other.y) < BALL_DIAMETER - TINY
        if is_close and other is not ball and not is_held(board, other):
            return f"{ball} overlaps {other}"
    for gizmo in gizmos_near(board, ball.platform, x, y, BALL_RADIUS):
        if gizmo is not home and gizmo.overlaps(x, y):
            return f"{ball} overlaps {gizmo}"
    return ""


def check_balls(board: Board, changed: list[Item]) -> None:
    """Raise BoardError if a ball overlaps something. Look only near changed items."""
    balls = {ball.name: ball for item in changed for ball in balls_at_risk(board, item)}
    for ball in balls.values():
        if problem := overlap(board, ball, board):
            raise BoardError(f"{problem}; move one of them")


def balls_at_risk(board: Board, item: Item) -> list[BallStart]:
    """Return the balls that a change to an item may have left overlapping."""
    if isinstance(item, Gizmo):
        distance = max(item.width, item.height) / 2 + BALL_RADIUS
        return list(balls_near(board, item.platform, *item.centre, distance))
    items = [board.find(item.name), *board.contents(item.name)]
    return [each for each in items if isinstance(each, BallStart)]


def move_overlapping_balls(board: Board) -> Iterator[tuple[str, str, BallStart | None]]:
    """Move each ball that overlaps something, or delete it if nowhere near is clear.

    For each, yield its name, what it overlapped in words, and the moved ball or None.
    Of two balls that overlap, the later one moves.
    """
    # A ball must give way only to those that are already placed. They are kept on a
    # board of their own, as a Board can quickly find the balls near a point.
    placed = Board()
    # Every ball is tried first, so that a moved ball never displaces one that fits.
    for ball, problem in [(ball, place(board, ball, placed)) for ball in board.balls]:
        if problem:
            moved = nearest_clear(board, ball, placed)
            if moved:
                board.update(moved)
                place(board, moved, placed)
            else:
                board.delete(ball)
            yield ball.name, problem, moved


def place(board: Board, ball: BallStart, placed: Board) -> str:
    """Say what a ball overlaps, or return "" if it is clear.

    Of the other balls, only those in `placed` count. A clear ball joins them, unless
    it is held.
    """
    problem = overlap(board, ball, placed)
    if not problem and not is_held(board, ball):
        placed.items.put(ball.name, ball)
    return problem


def nearest_clear(board: Board, ball: BallStart, placed: Board) -> BallStart | None:
    """Return a ball moved to the nearest clear position within 1L, or None.

    The positions tried are where it just touches each nearby surface, and a fine grid.
    """
    if max(abs(ball.x), abs(ball.y)) > FIELD.width + FURTHEST_MOVE:
        return None
    centre = ball.x, ball.y
    where = ball.platform, ball.x, ball.y, FURTHEST_MOVE + BALL_DIAMETER
    others = [(other.x, other.y) for other in balls_near(placed, *where)]
    shapes = edges(board.platform(ball.platform).corners())
    shapes += [Segment(other, other, BALL_RADIUS) for other in others]
    for gizmo in gizmos_near(board, *where):
        shapes += gizmo.shapes()
    touches = [shape.touch(*centre) for shape in shapes]
    points = [(ball.x - gap * nx, ball.y - gap * ny) for gap, nx, ny in touches]
    points += product(grid_lines(ball.x), grid_lines(ball.y))
    # Drop the points that are under a ball. The nearest balls cover most, so go first.
    for other in sorted(others, key=partial(dist, centre)):
        points = [xy for xy in points if dist(xy, other) > BALL_DIAMETER - TINY]
    points = [xy for xy in points if dist(xy, centre) <= FURTHEST_MOVE + TINY]
    for x, y in sorted(points, key=partial(dist, centre)):
        if not overlap(board, moved := replace(ball, x=x, y=y), placed):
            return moved
    return None
