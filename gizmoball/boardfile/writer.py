"""Write a Board as text in the standard format, and save it without risk."""

import os
import shutil
from collections import defaultdict
from pathlib import Path

from gizmoball.board.board import END, FRICTION, GRAVITY, TOP, Board, Comment
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Item, KeyMove, Link, Platform, Properties, merged
from gizmoball.board.kinds import saved_as
from gizmoball.boardfile.commands import Subject
from gizmoball.boardfile.reader import LARGEST_FILE
from gizmoball.boardfile.syntax import spelled
from gizmoball.errors import BoardError


def write_text(board: Board) -> str:
    """Return a board's file. Comments stay with the commands that they were on."""
    comments: defaultdict[Subject, list[Comment]] = defaultdict(list)
    commands = commands_for(board)
    for comment in board.comments:
        kept = comment.subject in commands or comment.subject == TOP
        if kept or comment.text or comment.subject == END:
            comments[comment.subject if kept else END].append(comment)
    lines = [comment.text for comment in comments[TOP]]
    for subject, (first, *rest) in commands.items():
        lines += [c.text for c in comments[subject] if not c.beside]
        lines += ["  ".join([first, *[c.text for c in comments[subject] if c.beside]])]
        lines += rest
    lines += [comment.text for comment in comments[END]]
    return "\n".join(lines).rstrip() + "\n"


def commands_for(board: Board) -> dict[Subject, list[str]]:
    """Return the commands that build a board, each after all that it names."""
    commands: dict[Subject, list[str]] = {}
    for which, verb in (GRAVITY, "Gravity"), (FRICTION, "Friction"):
        numbers, properties = board.settings[which]
        commands[which] = [line([verb, *map(spelled, numbers)], properties)]
    items = [item for item in board.items.values() if not item.fixed]
    for item in sorted(items, key=lambda item: not isinstance(item, Platform)):
        turns = item.turns if isinstance(item, Gizmo) else 0
        rotations = [f"Rotate {item.name}"] * turns
        commands[item.name] = [item_line(item, board), *rotations]
    for link, properties in board.links.items():
        commands[link] = [line(link_words(link), properties)]
    return commands


def item_line(item: Item, board: Board) -> str:
    """Return the command that creates an item."""
    sign = board.platform(item.platform).sign
    platform = {"PLATFORM": sign} if sign else {}
    verb, properties = item.kind, item.properties
    if isinstance(item, Gizmo):
        standard, marks = saved_as(type(item))
        verb, properties = standard.__name__, merged(marks, properties)
    return line([verb, item.name, *map(spelled, item.numbers())], platform | properties)


def link_words(link: Link) -> list[str]:
    """Return the words of the command that makes a connection."""
    if isinstance(link.source, KeyMove):
        return ["KeyConnect", "key", str(link.source.key), link.source.way, link.target]
    return ["Connect", link.source, link.target]


def line(words: list[str], properties: Properties) -> str:
    """Join a command's words and properties."""
    return " ".join(words + [f"{name}={value}" for name, value in properties.items()])


def write_file(board: Board, path: Path) -> None:
    """Save a board. If that fails, say why; the old file is then as it was."""
    data = write_text(board).encode()
    try:
        if len(data) > LARGEST_FILE:
            raise OSError(0, "it would be past the limit of 5 MB")
        replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise BoardError(f"cannot save {path}: {error.strerror}") from error


def replace_file(path: Path, data: bytes) -> None:
    """Write a file beside its place and then rename it, so it is never half written."""
    exists = path.exists()
    if exists and not path.is_file():
        raise OSError(0, "it is not a plain file")
    if exists and not os.access(path, os.W_OK):
        raise OSError(0, "the file is read-only")
    draft = path.with_name(f".gizmoball-{os.getpid()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
