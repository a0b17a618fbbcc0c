"""The command line: which subcommands and flags there are, and what they accept."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from os.path import exists
from typing import NoReturn

from gizmoball import __version__
from gizmoball.board.items import KeyMove
from gizmoball.boardfile.syntax import decimal, key_move
from gizmoball.errors import BoardError, did_you_mean, printable, quoted

LONGEST_RUN = 1_000_000  # Seconds.
BOARD_HELP = "a board file, or the name of a shipped board, such as tower"
SUBCOMMANDS = {
    "play": "play a board; with none, choose from a menu (the word play is optional)",
    "edit": "build or change a board; with piped input, run one command a line",
    "show": "print a board's picture, each platform, and a legend",
    "check": "report every problem in board files, or say what they hold",
    "run": "simulate with no screen, as fast as possible, and print the result",
}


class Parser(ArgumentParser):
    """An ArgumentParser whose error messages never send control codes."""

    def error(self, message: str) -> NoReturn:
        """Print the usage and the message, and exit with status 2."""
        super().error(printable(message))

    def print_help(self, file: object = None) -> None:
        """Print the help now. If its reader has gone, argparse would hide the error."""
        print(self.format_help(), end="", flush=True)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        """Exit, but first write what is waiting, so that a closed pipe is noticed."""
        sys.stdout.flush()
        super().exit(status, message)


def parse(words: list[str]) -> Namespace:
    """Return the options. The subcommand may come anywhere, and defaults to play."""
    parser = build_parser()
    if words[:1] == ["help"]:
        words = ["--help", *words[1:]]
    place = next((n for n, word in enumerate(words) if word in SUBCOMMANDS), None)
    if place is not None:
        words = [words[place], *words[:place], *words[place + 1 :]]
    elif words not in (["-h"], ["--help"], ["--version"]):
        may_be_mistyped = len(words) > 1 and not exists(words[0])
        if may_be_mistyped and (near := did_you_mean(words[0], SUBCOMMANDS)):
            parser.error(f"unknown command {quoted(words[0])}; {near}")
        words = ["play", *words]
    options, left_over = parser.parse_known_args(words)
    if options.subcommand == "check":  # Argparse ends a list of files at a flag.
        options.boards += [word for word in left_over if not word.startswith("-")]
        left_over = [word for word in left_over if word.startswith("-")]
    if left_over:
        parser.error(f"unrecognized arguments: {' '.join(left_over)}")
    return options


def build_parser() -> Parser:
    """Return the parser of every subcommand."""
    parser = Parser(
        prog="gizmoball",
        usage="%(prog)s [--gizmos FILE] [BOARD]\n       %(prog)s COMMAND ...",
        description="Build-your-own pinball. With no arguments, it offers a menu.",
        epilog="Each command has its own --help. Exit status: 0 on success, "
        "1 for a bad file, 2 for bad arguments.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    group = parser.add_subparsers(
        dest="subcommand", metavar="COMMAND", prog="gizmoball"
    )
    play, edit, show, check, run = every = [
        group.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in SUBCOMMANDS.items()
    ]
    play.add_argument("board", metavar="BOARD", nargs="?", help=BOARD_HELP)
    edit.add_argument("board", metavar="BOARD", nargs="?", default="", help="any file")
    show.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    text = f"{BOARD_HELP}; or a folder, for the boards in it"
    check.add_argument("boards", metavar="BOARD", nargs="+", help=text)
    run.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    for each in play, edit:
        each.add_argument("--seed", type=int, metavar="N", help="repeat random choices")
    text = "also warn of likely slips, such as a dead end, and fail at any warning"
    check.add_argument("--strict", action="store_true", help=text)
    text = "print one JSON object a file"
    check.add_argument("--json", action="store_true", help=text)
    add_run_flags(run)
    for each in every:
        add_loading_flags(each)
    return parser


def add_loading_flags(subcommand: ArgumentParser) -> None:
    """Add the flags that every subcommand has."""
    add = subcommand.add_argument
    text = "load the good lines of a file that has errors"
    add("--skip-bad-lines", action="store_true", help=text)
    text = "run this Python file, to add its kinds of gizmo; may be repeated"
    add("--gizmos", action="append", default=[], metavar="FILE", help=text)


def add_run_flags(run: ArgumentParser) -> None:
    """Add the flags that only `run` has."""
    add = run.add_argument
    add("--seconds", type=seconds, required=True, metavar="S", help="how long to play")
    add("--seed", type=int, default=0, metavar="N", help="random seed (default: 0)")
    either = run.add_mutually_exclusive_group().add_argument
    text = "print at 0, each S, and the end"
    either("--every", type=interval, metavar="S", help=text)
    either("--events", action="store_true", help="print what happens, not states")
    add(
        "--key",
        type=timed_key,
        action="append",
        default=[],
        metavar="TIME:KEY:down|up",
        help="press or release a key, by number or name, as in 1.5:space:down",
    )
    add("--json", action="store_true", help="print one JSON object a line")


def seconds(word: str) -> float:
    """Return an argument as a number of seconds, or refuse it."""
    try:
        time = decimal(word)
    except BoardError as error:
        raise ArgumentTypeError(str(error)) from error
    if not 0 <= time <= LONGEST_RUN:
        raise ArgumentTypeError(f"a time must be from 0 to {LONGEST_RUN:,} seconds")
    return time


def interval(word: str) -> float:
    """Return an argument as a number of seconds that is more than 0, or refuse it."""
    if seconds(word) == 0:
        raise ArgumentTypeError("an interval must be more than 0")
    return seconds(word)


def timed_key(word: str) -> tuple[float, KeyMove]:
    """Return the time and the key's press or release in a --key argument.

    >>> timed_key("1.5:space:down")
    (1.5, KeyMove(key=32, way='down'))
    """
    if word.count(":") != 2:
        raise ArgumentTypeError(f"{quoted(word)} should be like 1.5:space:down")
    time, key, way = word.split(":")
    try:
        return seconds(time), key_move(key, way)
    except BoardError as error:
        raise ArgumentTypeError(str(error)) from error
