"""The boards that come with the game, by name."""

from functools import cache

from bot import TABLES

from gizmoball.boardfile.locate import SHIPPED, Source, load

PLAYABLE = [*TABLES, "tutorial"]
BOARDS = [*PLAYABLE, "tower", "machine"]


def lines(name):
    return (SHIPPED / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def board(name):
    return load(Source(str(SHIPPED / f"{name}.txt")), skip_bad_lines=False).board
