"""The opening menu: the game's own boards, and those in the current folder."""

import os
from pathlib import Path

from gizmoball.boardfile.locate import Source, boards_here, read_start, shipped
from gizmoball.boardfile.reader import read_text
from gizmoball.errors import quoted
from gizmoball.play.scores import board_digest, high_scores
from gizmoball.terminal.stdio import ask, complain, say

OTHER_ENTRIES = EDIT, NEW, QUIT = "Edit a board", "Make a new board", "Quit"
MOST_OWN = 40  # Boards listed from the current folder.
ENTRY_WIDTH = 74
MOST_READ = 50_000  # Characters of each board. A longer one shows no best score.


def choose() -> tuple[str, Source] | None:
    """Show the menu. Return "play" or "edit" and the chosen board, or None to quit."""
    ours = [Source(str(path), shipped=True) for path in shipped()]
    own = [Source(str(path)) for path in boards_here(MOST_OWN)]
    entries: list[Source | str] = [*ours, *OTHER_ENTRIES, *own]
    high_scores().refresh()
    lines = [f"{n:3}  {entry_text(entry)}" for n, entry in enumerate(entries, start=1)]
    if own:
        lines[-len(own) : -len(own)] = ["", "In this folder:"]
    say(["", "GIZMOBALL", "", *lines, ""])
    complain(filter(None, [high_scores().take_problem()]))
    while (answer := ask("Your choice: ")) is not None:
        entry = QUIT if answer.lower() in ("q", "quit") else pick(answer, entries)
        if isinstance(entry, Source):
            return "play", entry
        if entry == QUIT:
            return None
        if entry == NEW:
            return "edit", Source("")  # A new board has no file yet.
        if entry != EDIT:
            complain([f"{quoted(answer)} is not a choice; type 1 to {len(entries)}"])
        elif answer := ask("Which board? Type its number, or a file's name: "):
            if isinstance(entry := pick(answer, entries), Source):
                return "edit", entry
            complain([f"there is no board {quoted(answer)}; choose again"])
    return None


def entry_text(entry: Source | str) -> str:
    """Return an entry's text: for a board, its name, description and best score."""
    if isinstance(entry, str):
        return entry
    path = Path(entry.path)
    board = read_text(read_start(path, MOST_READ), to_the_end=False).board
    tables = high_scores().tables
    scores = tables.get(board_digest(board)) if tables else None
    best = f" best {scores[0].score:,}" if scores else ""
    name = f"{path.stem:10}" if entry.shipped else f"{path.name:20}"
    width = ENTRY_WIDTH - len(best)
    return (f"{name} {board.description}"[:width].ljust(width) + best).rstrip()


def pick(answer: str, entries: list[Source | str]) -> Source | str:
    """Return the entry with this number, or else the board with this name.

    Failing that, return the file whose path is the answer, or "" if there is none.
    """
    for number, entry in enumerate(entries, start=1):
        if answer == str(number):
            return entry
    for each in entries:
        if isinstance(each, Source) and answer.lower() == Path(each.path).stem.lower():
            return each
    path = os.path.expanduser(answer)
    return Source(path) if os.path.exists(path) else ""
