"""Find traps: ways for a ball to be stuck for good, on a platform that has a pit.

A pit is an absorber that is connected to itself, so that it fires each fallen ball
straight up, towards a way out. That fails if a ball can miss the pit, or if the pit's
shot misses the way out. Both are looked for by cells, without playing.
"""

from gizmoball.board.board import Board, cell_of
from gizmoball.board.items import Item, Link, Platform
from gizmoball.board.kinds import Absorber, Flipper, Square, Target, Triangle

Cell = tuple[int, int]


def pits(board: Board, platform: Platform) -> list[Absorber]:
    """Return a platform's pits. There is no telling what a student's kind does."""
    items = sorted(board.contents(platform.name), key=board.serial)
    absorbers = [item for item in items if type(item) is Absorber]
    return [each for each in absorbers if Link(each.name, each.name) in board.links]


def bare_bottom(board: Board, platform: Platform, starts: list[Item]) -> Cell | None:
    """Return an empty cell by a platform's bottom wall that a ball can get to, or None.

    starts are where balls come from: the balls themselves, and transporters' exits.
    The search is a flood fill from those, through the cells that a ball can cross.
    """
    frontier = [first_cell(board, start) for start in starts]
    seen = set(frontier)
    while frontier:
        x, y = frontier.pop()
        is_lowest = y == platform.y + platform.height - 1
        if is_lowest and not board.gizmo_at(platform.name, x, y):
            return x, y
        for cell in (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1):
            if cell not in seen and is_open(board, platform, cell):
                seen.add(cell)
                frontier.append(cell)
    return None


def first_cell(board: Board, start: Item) -> Cell:
    """Return a start's cell or, if that is in an absorber, the one it fires from."""
    home = board.gizmo_at(start.platform, *cell_of(start))
    return firing_cell(home) if isinstance(home, Absorber) else cell_of(start)


def firing_cell(absorber: Absorber) -> Cell:
    """Return an absorber's top-right cell, which every ball that it fires leaves by."""
    return absorber.x + absorber.width - 1, absorber.y


def is_open(board: Board, platform: Platform, cell: Cell) -> bool:
    """Return True if a ball can cross a cell: past a flipper, or a dropped target."""
    gizmo = board.gizmo_at(platform.name, *cell)
    is_clear = gizmo is None or isinstance(gizmo, Flipper | Target)
    return is_clear and platform.contains(*cell, 1, 1)


def shot_comes_back(board: Board, pit: Absorber) -> bool:
    """Return True if a pit's shot meets only the top wall, or a flat bumper."""
    x, top = firing_cell(pit)
    for y in reversed(range(top)):
        if above := board.gizmo_at(pit.platform, x, y):
            is_flat_below = {(x, y + 1), (x + 1, y + 1)} <= set(above.corners())
            return is_flat_below and type(above) in (Square, Triangle)
    return True
