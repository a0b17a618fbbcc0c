"""Hints: warnings about things on a board that are legal, but probably mistakes."""

from typing import NamedTuple

from gizmoball.board.board import GRAVITY, Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.ignored import why_ignored
from gizmoball.board.items import Item, Platform
from gizmoball.board.kinds import Transporter
from gizmoball.board.standard_kinds import BUILT_IN
from gizmoball.board.traps import bare_bottom, pits, shot_comes_back
from gizmoball.errors import quoted

Exits = dict[str, set[str]]  # For each name, the names that it leads to directly.


class Hint(NamedTuple):
    """A message about the item named by subject, or the whole board if that is ""."""

    subject: str
    message: str
    code: str  # The kind of problem, as in a BoardError.


NO_BALL = Hint("", "the board has no ball; add one", "no-ball")


def hints(board: Board) -> list[Hint]:
    """Return hints on a missing ball, unlinked gizmos, and platforms."""
    found = [] if board.balls else [NO_BALL]
    connected = {link.target for link in board.links}
    for gizmo in board.gizmos:
        if gizmo.if_unlinked and not gizmo.drains and gizmo.name not in connected:
            message = f"{gizmo.if_unlinked} {gizmo}; connect a key or a gizmo to it"
            found.append(Hint(gizmo.name, message, "never-triggered"))
    return found + (platform_hints(board) if board.balls else [])


def platform_hints(board: Board) -> list[Hint]:
    """Return a hint for each platform with gizmos that no ball can reach.

    If the board has a drain, each dead end and each trap gets a hint too.
    """
    exits = platform_exits(board)
    reached = reachable({ball.platform for ball in board.balls}, exits)
    unused = {gizmo.platform for gizmo in board.gizmos} - reached
    drains = {gizmo.platform for gizmo in board.gizmos if gizmo.drains}
    stuck_on = dead_ends(reached - drains, exits) if drains else set()
    starts = starts_by_platform(board)
    found = []
    for each in board.platforms:
        if each.name in unused:
            message = f"no ball can reach {each}; connect a transporter to one on it"
            found.append(Hint(each.name, message, "unreachable-platform"))
        elif each.name in stuck_on:
            message = f"a ball on {each} can never leave for a drain; add a way back"
            found.append(Hint(each.name, message, "dead-end"))
        elif drains and each.name in reached:
            found += trap_hints(board, each, starts[each.name])
    return found


def starts_by_platform(board: Board) -> dict[str, list[Item]]:
    """Return, for each platform, its balls and the transporters that let balls out."""
    starts: dict[str, list[Item]] = {each.name: [] for each in board.platforms}
    for start in [*board.balls, *[way_out for _, way_out in routes(board)]]:
        starts[start.platform].append(start)
    return starts


def trap_hints(board: Board, platform: Platform, starts: list[Item]) -> list[Hint]:
    """Return a hint if a ball can miss a platform's pits, and for each useless pit."""
    found, its_pits = [], pits(board, platform)
    (gravity,) = board.settings[GRAVITY].numbers
    if its_pits and gravity > 0 and (cell := bare_bottom(board, platform, starts)):
        trap = f"a ball can get stuck at {cell[0]} {cell[1]} on {platform.label}"
        advice = f"stretch {its_pits[0].name} there"
        found.append(Hint(platform.name, f"{trap}; {advice}", "trap"))
    for pit in its_pits:
        if not pit.drains and shot_comes_back(board, pit):
            trap = f"{pit.name} catches its own shots"
            advice = "put a transporter over its right end"
            found.append(Hint(pit.name, f"{trap}; {advice}", "trap"))
    return found


def platform_exits(board: Board) -> Exits:
    """Return, for each platform, those that a ball may go to straight from it.

    There is no telling what a student's kind does. It may carry a ball, either way,
    along any of its connections.
    """
    exits: Exits = {each.name: set() for each in board.platforms}
    for way_in, way_out in routes(board):
        exits[way_in.platform].add(way_out.platform)
    for gizmo in filter(is_students, board.gizmos):
        for link in board.links_of(gizmo.name):
            ends = [board.find(end) for end in link if isinstance(end, str)]
            for other in ends:
                if isinstance(other, Gizmo):
                    exits[gizmo.platform].add(other.platform)
                    exits[other.platform].add(gizmo.platform)
    return exits


def is_students(gizmo: Gizmo) -> bool:
    """Return True if a gizmo's kind is not built in, whether or not it is loaded."""
    named = gizmo.get("KIND")
    return bool(named) and named not in [each.__name__.lower() for each in BUILT_IN]


def all_hints(board: Board) -> list[Hint]:
    """Return the editor's hints: all of `hints`, and each ignored property."""
    found = hints(board)
    for item in board.items.values():
        for name, value in item.properties.items():
            if why := why_ignored(item, name, value):
                advice, code = why
                message = f"{item} ignores {name}={quoted(value)}; {advice}"
                found.append(Hint(item.name, message, code))
    return found


def routes(board: Board) -> list[tuple[Transporter, Transporter]]:
    """Return (entrance, exit) for each connection between two transporters."""
    by_name = {g.name: g for g in board.gizmos if isinstance(g, Transporter)}
    return [
        (by_name[source], by_name[target])
        for source, target in board.links
        if isinstance(source, str) and source in by_name and target in by_name
    ]


def reachable(starts: set[str], exits: Exits) -> set[str]:
    """Return some names, and all that their exits lead to, directly or not.

    >>> sorted(reachable({"a"}, {"a": {"b"}, "b": {"c"}, "c": set(), "d": {"a"}}))
    ['a', 'b', 'c']
    """
    reached, frontier = set(starts), list(starts)
    while frontier:
        new = exits[frontier.pop()] - reached
        reached |= new
        frontier += new
    return reached


def dead_ends(drainless: set[str], exits: Exits) -> set[str]:
    """Return the dead ends among some platforms that have no drain.

    A dead end has no exit, or is one of a ring of drainless platforms that has none. A
    platform that only leads on to one is left out, since mending that mends both.

    >>> dead_ends({"a", "b"}, {"a": {"b"}, "b": set()})
    {'b'}
    """
    ahead = {name: reachable({name}, exits) for name in drainless}
    return {
        name
        for name, others in ahead.items()
        if all(name in ahead.get(other, ()) for other in others)
    }
