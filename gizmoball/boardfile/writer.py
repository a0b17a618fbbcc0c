"""Write a Board as text in the standard format, and save it without risk."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from gizmoball.board.board import END, FRICTION, GRAVITY, PLACES, TOP, Board, Comment
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Item, KeyMove, Link, Platform, Properties, merged
from gizmoball.board.kinds import saved_as
from gizmoball.boardfile.commands import Subject
from gizmoball.boardfile.reader import LARGEST_FILE
from gizmoball.boardfile.syntax import spelled
from gizmoball.errors import BoardError


def write_lines(board: Board) -> Iterator[str]:
    """Yield a board's file a line at a time, so that saving needs little memory."""
    comments: defaultdict[Subject, list[Comment]] = defaultdict(list)
    for comment in board.comments:  # Each stays with the command that it was on.
        kept = has_subject(board, comment)
        if kept or comment.text:
            comments[comment.subject if kept else END].append(comment)
    while comments[END] and not comments[END][-1].text:
        comments[END].pop()
    yield from (f"{comment.text}\n" for comment in comments[TOP])
    for subject, (first, *rest) in commands_for(board):
        own = comments.get(subject, [])
        first = "  ".join([first, *[c.text for c in own if c.beside]])
        above = [c.text for c in own if not c.beside]
        yield from (f"{text}\n" for text in [*above, first, *rest])
    yield from (f"{comment.text}\n" for comment in comments[END])


def has_subject(board: Board, comment: Comment) -> bool:
    """Return True if what a comment was about will be in the file."""
    subject = comment.subject
    if isinstance(subject, Link):
        return subject in board.links
    item = board.find(subject)
    return item.name == subject and not item.fixed if item else subject in PLACES


def commands_for(board: Board) -> Iterator[tuple[Subject, list[str]]]:
    """Yield the commands that build a board, each after all that it names."""
    for which, verb in (GRAVITY, "Gravity"), (FRICTION, "Friction"):
        numbers, properties = board.settings[which]
        yield which, [line([verb, *map(spelled, numbers)], properties)]
    items = [item for item in board.items.values() if not item.fixed]
    for item in sorted(items, key=lambda item: not isinstance(item, Platform)):
        turns = item.turns if isinstance(item, Gizmo) else 0
        yield item.name, [item_line(item, board), *[f"Rotate {item.name}"] * turns]
    for link, properties in board.links.items():
        yield link, [line(link_words(link), properties)]


def item_line(item: Item, board: Board) -> str:
    """Return the command that creates an item."""
    sign = board.platform(item.platform).sign
    verb, properties, aside = item.kind, item.properties, ""
    if isinstance(item, Gizmo):
        standard, marks = saved_as(type(item))
        verb, properties = standard.__name__, merged(marks, properties)
    mistyped = "" if isinstance(item, Platform) else item.get("PLATFORM")
    if mistyped and (sign or isinstance(board.find(mistyped), Platform)):
        # Read back as a property, it would put the item somewhere else.
        properties = merged(properties, {"PLATFORM": ""})
        aside = f"  # PLATFORM={mistyped}"
    words = [verb, item.name, *map(spelled, item.numbers())]
    return line(words, ({"PLATFORM": sign} if sign else {}) | properties) + aside


def link_words(link: Link) -> list[str]:
    """Return the words of the command that makes a connection."""
    if isinstance(link.source, KeyMove):
        return ["KeyConnect", "key", str(link.source.key), link.source.way, link.target]
    return ["Connect", link.source, link.target]


def line(words: list[str], properties: Properties) -> str:
    """Join a command's words and properties."""
    return " ".join(words + [f"{name}={value}" for name, value in properties.items()])


def write_file(board: Board, path: Path, any_size: bool = False) -> None:
    """Save a board. If that fails, say why; the old file is then as it was."""
    try:
        replace_file(Path(os.path.realpath(path)), write_lines(board), any_size)
    except OSError as error:
        raise BoardError(f"cannot save {path}: {error.strerror}") from error


def replace_file(path: Path, lines: Iterable[str], any_size: bool = False) -> None:
    """Write a file beside its place and then rename it, so it is never half written."""
    exists = path.exists()
    if exists and not path.is_file():
        raise OSError(0, "it is not a plain file")
    if exists and not os.access(path, os.W_OK):
        raise OSError(0, "the file is read-only")
    draft = path.with_name(f".gizmoball-{os.getpid()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines(map(str.encode, lines))
            if file.tell() > LARGEST_FILE and not any_size:
                raise OSError(0, "it would be past the limit of 5 MB")
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
