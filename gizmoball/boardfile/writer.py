"""Write a Board as text, and save it so that a failure cannot harm the old file."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from gizmoball.board.board import END, FRICTION, GRAVITY, TOP, Board, Comment, Subject
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Item, KeyMove, Link, Platform
from gizmoball.board.properties import Properties, merged
from gizmoball.board.standard_kinds import saved_as
from gizmoball.boardfile.reader import LARGEST_FILE
from gizmoball.boardfile.syntax import format_number
from gizmoball.errors import BoardError

NumberWriter = Callable[[float], str]  # Such as `format_number`.


def write_lines(board: Board) -> Iterator[str]:
    """Yield a board's file a line at a time, so that saving needs little memory."""
    comments: defaultdict[Subject, list[Comment]] = defaultdict(list)
    for comment in board.comments:  # One whose subject was deleted goes to the end.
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
    if item := board.find(subject):
        return item.name == subject and not item.fixed
    return subject.startswith("=")  # TOP, END, GRAVITY or FRICTION.


def commands_for(
    board: Board, write_number: NumberWriter = format_number
) -> Iterator[tuple[Subject, list[str]]]:
    """Yield each setting, platform, gizmo, ball and link, as its subject and its lines.

    High scores are kept under a digest of these lines, so their form must never change.
    """
    for which, verb in (GRAVITY, "Gravity"), (FRICTION, "Friction"):
        numbers, properties = board.settings[which]
        yield which, [line([verb, *map(write_number, numbers)], properties)]
    items = [item for item in board.items.values() if not item.fixed]
    for item in sorted(items, key=lambda item: not isinstance(item, Platform)):
        turns = item.turns if isinstance(item, Gizmo) else 0
        rotations = [f"Rotate {item.name}"] * turns
        yield item.name, [item_line(item, board, write_number), *rotations]
    for link, properties in board.links.items():
        yield link, [line(link_words(link), properties)]


def item_line(item: Item, board: Board, write_number: NumberWriter) -> str:
    """Return the command that creates an item."""
    platform = board.platform(item.platform).written_name
    verb, properties, comment = item.kind, item.properties, ""
    if isinstance(item, Gizmo):
        standard, kind_property = saved_as(type(item))
        verb, properties = standard.__name__, merged(kind_property, properties)
    mistyped = "" if isinstance(item, Platform) else item.get("PLATFORM")
    if mistyped and (platform or isinstance(board.find(mistyped), Platform)):
        # A mistyped PLATFORM= is kept, unless the item needs a real one, or a platform
        # now has that name. Then it becomes a comment.
        properties = merged(properties, {"PLATFORM": ""})
        comment = f"  # PLATFORM={mistyped}"
    words = [verb, item.name, *map(write_number, item.numbers())]
    on_platform = {"PLATFORM": platform} if platform else {}
    return line(words, on_platform | properties) + comment


def link_words(link: Link) -> list[str]:
    """Return the words of the command that makes a connection."""
    if isinstance(link.source, KeyMove):
        return ["KeyConnect", "key", str(link.source.key), link.source.way, link.target]
    return ["Connect", link.source, link.target]


def line(words: list[str], properties: Properties) -> str:
    """Join a command's words and properties."""
    return " ".join(words + [f"{name}={value}" for name, value in properties.items()])


def write_file(path: Path, lines: Iterable[str], rescue: bool = False) -> None:
    """Save a board's lines, or raise BoardError and leave the old file as it was.

    A rescue is an emergency save of unsaved work. See `replace_file`.
    """
    try:
        replace_file(Path(os.path.realpath(path)), lines, rescue)
    except OSError as error:
        raise BoardError(f"cannot save {path}: {error.strerror}") from error


def replace_file(path: Path, lines: Iterable[str], rescue: bool = False) -> None:
    """Write a temporary file, the draft, and rename it to path once it is complete.

    So the file is never half written. If it exists, it keeps its permissions. With
    rescue, there is no limit on size, and a new file is readable only by its owner.
    """
    exists = path.exists()
    if exists and not path.is_file():
        raise OSError(0, "it is not a plain file")  # The text becomes its `strerror`.
    if exists and not os.access(path, os.W_OK):
        raise OSError(0, "the file is read-only")
    draft = path.with_name(f".gizmoball-{os.getpid()}.tmp")
    mode = 0o600 if exists or rescue else 0o666  # The old file may be private.
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines(map(str.encode, lines))
            if file.tell() > LARGEST_FILE and not rescue:
                raise OSError(0, "it would be past the limit of 5 MB")
            file.flush()
            os.fsync(file.fileno())
            if exists:
                copy_access(path.stat(), draft, file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def copy_access(old: os.stat_result, draft: Path, descriptor: int) -> None:
    """Give an open draft an old file's group, owner and mode, as far as allowed."""
    for owner in -1, old.st_uid:  # -1 keeps the owner, whom only root may change.
        with suppress(OSError, AttributeError):  # Windows has no fchown.
            os.fchown(descriptor, owner, old.st_gid)
    mode = old.st_mode & 0o777
    if draft.stat().st_gid != old.st_gid:  # It has the saver's group instead.
        mode &= 0o707 | mode << 3  # Give that group no more than the public had.
    with suppress(OSError):
        os.chmod(draft, mode)
