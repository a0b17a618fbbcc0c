"""The editor's tools that connect keys, gizmos and walls."""

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import all_hints
from gizmoball.board.items import BallStart, Item, Link
from gizmoball.board.keycodes import key_name
from gizmoball.boardfile.writer import link_words
from gizmoball.editor.panel import details, end_name
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError, plural

WAYS = {"d": ["down"], "u": ["up"], "b": ["down", "up"]}  # By the user's answer.


def connect(editor: Editor) -> list[str]:
    """Connect the gizmo under the cursor, or the walls, to one that the user picks."""
    source = gizmo_or_walls(editor)
    name = end_name(editor.document.board, source.name, source.platform)
    editor.cursor.anchor = None
    editor.ask.pick_cell(f"Pick what {name} will trigger")
    while not isinstance(gizmo_or_walls(editor), Gizmo):
        editor.ask.pick_cell(f"No gizmo is there. Pick one for {name} to trigger")
    target = gizmo_or_walls(editor).name
    reply = f"A hit on {name} triggers {'itself' if target == source.name else target}."
    return editor.do(f"Connect {source.name} {target}", say=reply)


def connect_key(editor: Editor) -> list[str]:
    """Connect the next key that is pressed to the gizmo under the cursor."""
    gizmo = gizmo_or_walls(editor)
    if not isinstance(gizmo, Gizmo):
        raise BoardError("there is no gizmo here; put the cursor on one")
    if not gizmo.role:
        raise BoardError(f"a key does nothing to {gizmo}; press c to connect it")
    editor.view.message = f"Press the key for {gizmo.name}. Esc cancels."
    while (key := editor.ask.key_or_cancel().number) < 0:
        editor.view.message = "A board cannot use that one. Press another key, or Esc."
    usual = gizmo.acts_on
    question = f"Act on {key_name(key)}: d down, u up, or b both? (Enter for {usual})"
    ways = WAYS[editor.ask.key(question, usual[0] + "dub")]  # Enter means the first.
    lines = [f"KeyConnect key {key} {way} {gizmo.name}" for way in ways]
    return editor.do(
        *lines, say=f"Key {key_name(key)} works {gizmo.name}. Ctrl-R plays."
    )


def remove_connections(editor: Editor) -> list[str]:
    """Remove connections of the gizmo under the cursor, or of the walls."""
    item = gizmo_or_walls(editor)
    links = editor.document.board.links_of(item.name)
    if not links:
        raise BoardError(f"{item} has no connections")
    if len(links) > 1:
        links = pick_links(editor, links)
    lines = [" ".join(["disconnect", *link_words(link)[1:]]) for link in links]
    return editor.do(*lines, say=f"Removed {plural(len(links), 'connection')}.")


def pick_links(editor: Editor, links: list[Link]) -> list[Link]:
    """Ask which of several connections to remove, one at a time."""
    board, here = editor.document.board, editor.cursor.platform.name
    picked: list[Link] = []
    for place, link in enumerate(links):
        ends = " -> ".join(end_name(board, end, here) for end in link)
        question = f"{place + 1} of {len(links)}: remove {ends}?"
        answer = editor.ask.key(f"{question} (y/n, a for all, q for no more)", "nyaq")
        if answer == "a":
            return picked + links[place:]
        if answer == "q":
            break
        if answer == "y":
            picked.append(link)
    return picked


def list_details(editor: Editor) -> list[str]:
    """Return everything about the selected item, and all the hints."""
    board, cursor = editor.document.board, editor.cursor
    lines = details(board, cursor.item, cursor.platform.name, editor.terminal.size()[0])
    advice = [f"Hint: {hint.message}" for hint in all_hints(board)]
    return [*lines, "", *advice]


def gizmo_or_walls(editor: Editor) -> Item:
    """Return the selected gizmo or platform. A platform means its walls.

    A ball cannot be connected, so if one is selected, return what is under it.
    """
    items = [editor.cursor.item, *editor.cursor.items()]
    return next(item for item in items if not isinstance(item, BallStart))
