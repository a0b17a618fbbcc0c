"""What is legal on a board, but is unlikely to be meant."""

from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.board.kinds import Transporter
from gizmoball.errors import quoted


class Hint(NamedTuple):
    """Advice about an item, by its name, or about the whole board if that is ""."""

    subject: str
    message: str


def hints(board: Board) -> list[Hint]:
    """Return a hint for each part of a board that can never come into play."""
    wired = {link.target for link in board.links}
    found = [
        Hint(gizmo.name, f"{gizmo.idle} {gizmo}; connect a key or a gizmo to it")
        for gizmo in board.gizmos
        if gizmo.idle and not gizmo.drains and gizmo.name not in wired
    ]
    if not board.balls:
        return [Hint("", "the board has no ball; add one"), *found]
    furnished = {gizmo.platform for gizmo in board.gizmos} - reachable(board)
    return found + [
        Hint(each.name, f"no ball can reach {each}; connect a transporter to one on it")
        for each in board.platforms
        if each.name in furnished
    ]


def all_hints(board: Board) -> list[Hint]:
    """Add a hint for each property that has no effect, which loading warns of once."""
    return hints(board) + [
        Hint(item.name, f"{item} ignores {name}={quoted(value)}; {doubt}")
        for item in board.items.values()
        for name, value in item.properties.items()
        if (doubt := item.doubt(name.upper(), value))
    ]


def routes(board: Board) -> list[tuple[Transporter, Transporter]]:
    """Return each transporter paired with each one that it leads to."""
    doors = {g.name: g for g in board.gizmos if isinstance(g, Transporter)}
    return [
        (doors[source], doors[target])
        for source, target in board.links
        if isinstance(source, str) and source in doors and target in doors
    ]


def reachable(board: Board) -> set[str]:
    """Return the platforms that a ball starts on, or that transporters lead to."""
    ways: dict[str, set[str]] = {}
    for way_in, way_out in routes(board):
        ways.setdefault(way_in.platform, set()).add(way_out.platform)
    reached = {ball.platform for ball in board.balls}
    frontier = list(reached)
    while frontier:
        new = ways.get(frontier.pop(), set()) - reached
        reached |= new
        frontier += new
    return reached
