"""The whole screen, borrowed from the shell and always given back.

Curses draws. Input is read here, not by curses, so that one decoder sees every
sequence whole, and so that the end of input can be told from a quiet keyboard.
"""

import codecs
import curses
import os
import select
import signal
import sys
from collections import deque
from contextlib import suppress
from functools import cache
from itertools import groupby
from operator import itemgetter
from textwrap import wrap

from gizmoball.board.items import COLOURS
from gizmoball.render.canvas import Canvas, Cell
from gizmoball.terminal.decode import (
    CTRL_C,
    CTRL_Z,
    RELEASE,
    UNFINISHED,
    Click,
    Key,
    Kitty,
    decode,
)
from gizmoball.terminal.stdio import StoppedError

NEEDED_COLUMNS, NEEDED_ROWS = 80, 24
ESCAPE_WAIT = 0.03  # Seconds to wait for the rest of a sequence, before it is Esc.
LONGEST_WAIT = 0.1  # Between looks at the size and the signals.
SIGNALS = [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGTSTP]

ASK_KITTY = "\x1b[?u\x1b[c"
RELEASES = "\x1b[>11u", "\x1b[<u"  # How to turn a mode on, and off.
# Report clicks, and mark pastes so that they are not taken for keys.
EDITING = "\x1b[?1000h\x1b[?1006h\x1b[?2004h", "\x1b[?2004l\x1b[?1006l\x1b[?1000l"
PLAIN = "", ""


class Terminal:
    """A full-screen terminal. Use it in a `with` block."""

    def __init__(self) -> None:
        """Touch nothing yet."""
        self.releases = False  # It has said that it can report key releases.
        self.interrupted = False  # Ctrl-C has been pressed.
        self.wanted = self.mode = PLAIN
        self.events: deque[Key | Click] = deque()
        self.signals: list[int] = []
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.shown: dict[int, list[Cell]] = {}

    def __enter__(self) -> "Terminal":
        """Take the screen. Signals are only noted, so none cuts an edit in half."""
        self.handlers = {
            number: signal.signal(number, lambda got, _: self.signals.append(got))
            for number in SIGNALS
        }
        self.window = curses.initscr()
        curses.raw()
        curses.noecho()
        curses.typeahead(-1)
        with suppress(curses.error):  # Not every terminal can do these.
            curses.curs_set(0)
        start_colours()
        self.window.refresh()
        self.send(ASK_KITTY)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """Give the screen back. After a failure no signal may interrupt the rescue."""
        self.leave()
        if failure is None:
            for number, handler in self.handlers.items():
                signal.signal(number, handler)

    def leave(self) -> None:
        """Put the terminal as the shell expects it."""
        self.set_mode(PLAIN)
        with suppress(curses.error):  # It may have gone.
            curses.flushinp()
            curses.endwin()

    def suspend(self) -> None:
        """Stop as Ctrl-Z asks, and draw again after `fg`."""
        self.leave()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.window.refresh()

    def send(self, codes: str) -> None:
        """Write codes that curses does not know."""
        with suppress(OSError):  # If the terminal has gone, the next read says so.
            os.write(sys.stdout.fileno(), codes.encode())

    def set_mode(self, mode: tuple[str, str]) -> None:
        """Turn on one way of reporting input, and turn off the last."""
        if mode != self.mode:
            self.send(self.mode[1] + mode[0])
            self.mode = mode

    # Output

    def size(self) -> tuple[int, int]:
        """Return the columns and rows, and keep curses up with a resize."""
        try:
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
        except OSError as error:
            raise StoppedError(signal.SIGHUP) from error
        if rows and columns and (rows, columns) != self.window.getmaxyx():
            curses.resize_term(rows, columns)
            self.window.clear()
            self.shown.clear()
        return self.window.getmaxyx()[::-1]

    def fits(self, message: str = "") -> bool:
        """Return True if the terminal is big enough, or say so, with a message."""
        columns, rows = self.size()
        if columns >= NEEDED_COLUMNS and rows >= NEEDED_ROWS:
            return True
        canvas = Canvas(columns, rows)
        need = f"Needs {NEEDED_COLUMNS}x{NEEDED_ROWS}, has {columns}x{rows}."
        lines = ["Terminal too small.", need, "Enlarge it, or Ctrl-C.", ""]
        lines += wrap(message, columns)
        canvas.write_lines(0, 0, [(line, "") for line in lines])
        self.show(canvas)
        return False

    def show(self, canvas: Canvas) -> None:
        """Draw the rows that have changed."""
        for place, row in enumerate(canvas.rows):
            if row != self.shown.get(place):
                self.shown[place] = row
                with suppress(curses.error):  # The bottom-right cell always raises.
                    self.window.move(place, 0)
                    for style, cells in groupby(row, itemgetter(1)):
                        text = "".join([cell[0] for cell in cells])
                        self.window.addstr(text, attributes(style))
        with suppress(curses.error):
            self.window.refresh()

    # Input

    def read(self, patience: float = LONGEST_WAIT) -> Key | Click | None:
        """Return the next key or click, or None if none comes in so many seconds."""
        self.set_mode(self.wanted if self.releases or self.wanted == EDITING else PLAIN)
        if not self.events:
            self.listen(patience)
        while self.signals:
            number = self.signals.pop()
            if number != signal.SIGTSTP:
                raise StoppedError(number)
            self.suspend()
        return self.events.popleft() if self.events else None

    def listen(self, patience: float) -> None:
        """Queue whatever the terminal has sent."""
        text = self.receive(patience)
        while UNFINISHED.search(text) and (more := self.receive(ESCAPE_WAIT)):
            text += more
        for event in decode(text):
            self.interrupted |= isinstance(event, Key) and event.text == CTRL_C
            if isinstance(event, Kitty):
                self.releases = True
            elif isinstance(event, Click) or event.text != CTRL_Z:
                self.events.append(event)
            elif event.way != RELEASE:
                self.signals.append(signal.SIGTSTP)

    def receive(self, patience: float) -> str:
        """Return the input that is waiting, or that comes in time."""
        if not select.select([sys.stdin], [], [], max(0.0, patience))[0]:
            return ""
        with suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 4096):
                return self.decoder.decode(data)
        raise StoppedError(signal.SIGHUP)


def start_colours() -> None:
    """Give each colour its pair, if there is colour and it is wanted."""
    attributes.cache_clear()
    if curses.has_colors() and not os.environ.get("NO_COLOR"):
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            for number in range(1, len(COLOURS)):  # White stays the usual ink.
                curses.init_pair(number, number, -1)


@cache
def attributes(style: str) -> int:
    """Return a style as curses wants it."""
    total = 0
    for word in style.split():
        if word not in COLOURS:
            total |= getattr(curses, f"A_{word.upper()}")
        elif word != "white":
            with suppress(curses.error):  # Colour was never started.
                total |= curses.color_pair(COLOURS.index(word) + 1)
    return total
