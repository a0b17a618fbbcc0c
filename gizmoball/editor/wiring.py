"""The editor's tools that connect keys, gizmos and walls."""

from ..errors import BoardError, plural
from ..gizmos import Gizmo
from ..items import BallStart, Item, Link
from ..keys import key_name
from ..writer import link_words
from .desk import Desk
from .view import details, label

WAYS = {"d": ["down"], "u": ["up"], "b": ["down", "up"]}


def connect(desk: Desk) -> list[str]:
    """Make this gizmo, or these walls, set off a gizmo that the user picks."""
    source = wired(desk)
    name = label(desk.document.board, source.name, source.platform)
    desk.ask_cell(f"Pick what {name} will trigger")
    while not isinstance(wired(desk), Gizmo):
        desk.ask_cell(f"No gizmo is there. Pick one for {name} to trigger")
    target = wired(desk).name
    reply = f"A hit on {name} triggers {'itself' if target == source.name else target}."
    return desk.do(f"Connect {source.name} {target}", say=reply)


def bind(desk: Desk) -> list[str]:
    """Make the next key that is pressed set off this gizmo."""
    gizmo = wired(desk)
    if not isinstance(gizmo, Gizmo):
        raise BoardError("there is no gizmo here; put the cursor on one")
    if not gizmo.role:
        raise BoardError(f"a key does nothing to {gizmo}; press c to connect it")
    desk.message = f"Press the key for {gizmo.name}. Esc cancels."
    while (key := desk.answer_key().number) < 0:
        desk.message = "A board cannot use that one. Press another key, or Esc."
    usual = "both" if gizmo.swings else "down"
    question = f"Act on {key_name(key)}: d down, u up, or b both? (Enter for {usual})"
    ways = WAYS[desk.ask_key(question, usual[0] + "dub")]
    lines = [f"KeyConnect key {key} {way} {gizmo.name}" for way in ways]
    return desk.do(*lines, say=f"Key {key_name(key)} works {gizmo.name}. Ctrl-R plays.")


def disconnect(desk: Desk) -> list[str]:
    """Remove some of a thing's connections."""
    item = wired(desk)
    links = desk.document.board.links_of(item.name)
    if not links:
        raise BoardError(f"{item} has no connections")
    if len(links) > 1:
        links = pick_links(desk, links)
    lines = [" ".join(["disconnect", *link_words(link)[1:]]) for link in links]
    return desk.do(*lines, say=f"Removed {plural(len(links), 'connection')}.")


def pick_links(desk: Desk, links: list[Link]) -> list[Link]:
    """Ask which of several connections to remove, one at a time."""
    board, here = desk.document.board, desk.platform.name
    picked: list[Link] = []
    for place, link in enumerate(links):
        ends = " -> ".join(label(board, end, here) for end in link)
        question = f"{place + 1} of {len(links)}: remove {ends}?"
        answer = desk.ask_key(f"{question} (y/n, a for all, q for no more)", "nyaq")
        if answer == "a":
            return picked + links[place:]
        if answer == "q":
            break
        if answer == "y":
            picked.append(link)
    return picked


def inspect(desk: Desk) -> list[str]:
    """Return everything about the thing under the cursor."""
    width = desk.terminal.size()[0]
    return details(desk.document.board, desk.item, desk.platform.name, width)


def wired(desk: Desk) -> Item:
    """Return the gizmo under the cursor, or the platform to stand for its walls."""
    items = [desk.item, *desk.items()]
    return next(item for item in items if not isinstance(item, BallStart))
