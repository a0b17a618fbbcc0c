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
from itertools import groupby
from operator import itemgetter
from textwrap import wrap
from time import monotonic

from gizmoball.render.canvas import Canvas, Cell
from gizmoball.terminal.decode import (
    CTRL_Z,
    HAS_RELEASES,
    IDENTITY,
    PASTE_END,
    PASTE_START,
    RELEASE,
    UNFINISHED,
    Answer,
    Click,
    Event,
    Key,
    decode,
)
from gizmoball.terminal.stdio import StoppedError
from gizmoball.terminal.styles import attributes, start_colours

NEEDED_COLUMNS, NEEDED_ROWS = 80, 24
ESCAPE_WAIT = 0.03  # Seconds to wait for the rest of a sequence, before it is Esc.
LINK_WAIT = 1.0  # And for an answer, or the rest of a paste, over a slow link.
ENDING = [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM]
SIGNALS = [*ENDING, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH]
DISTURBED = Key(-1, way="disturbed")  # Tells a game of a resize, or of `fg`.

ASK_RELEASES, ASK_IDENTITY = "\x1b[?u", "\x1b[c"
# How to turn each way of reporting input on, and off.
CLICKS = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
FOCUS = "\x1b[?1004h", "\x1b[?1004l"
PASTES = "\x1b[?2004h", "\x1b[?2004l"  # Marked, so that they are not taken for keys.
KITTY_KEYS = "\x1b[>15u", "\x1b[<u"
EDITING, PLAYING = [CLICKS, PASTES], [FOCUS, PASTES, KITTY_KEYS]


class Terminal:
    """A full-screen terminal. Use it in a `with` block."""

    def __init__(self) -> None:
        """Touch nothing yet."""
        self.releases = False  # It has said that it can report key releases.
        self.wanted: list[tuple[str, str]] = []  # EDITING or PLAYING.
        self.modes: list[tuple[str, str]] = []  # Those that are on.
        self.answer_due: float | None = None  # When to give up on an open question.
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
        self.bell, self.bell_push = os.pipe()  # A signal rings it, to end a wait.
        os.set_blocking(self.bell_push, False)
        signal.set_wakeup_fd(self.bell_push)
        self.window = curses.initscr()
        curses.raw()
        curses.noecho()
        curses.typeahead(-1)
        with suppress(curses.error):  # Not every terminal can do these.
            curses.curs_set(0)
        start_colours()
        self.window.refresh()
        self.send(ASK_RELEASES)
        self.ask_identity()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """Give the screen back. After a failure no signal may interrupt the rescue."""
        if not curses.isendwin():  # As it is, if we were killed while suspended.
            self.leave()
        signal.set_wakeup_fd(-1)
        os.close(self.bell)
        os.close(self.bell_push)
        if failure is None:
            for number, handler in self.handlers.items():
                signal.signal(number, handler)

    def leave(self) -> None:
        """Put the terminal as the shell expects it."""
        self.set_modes([])
        with suppress(StoppedError):  # It may have gone.
            self.drain()
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()

    def drain(self) -> None:
        """Throw away the reports that are on their way, or the shell would get them."""
        if self.answer_due is None:
            self.ask_identity()
        while self.answer_due and (left := self.answer_due - monotonic()) > 0:
            if IDENTITY in self.collect(left):
                self.answer_due = None

    def ask_identity(self) -> None:
        """Ask what every terminal answers, after all that it has sent so far."""
        self.send(ASK_IDENTITY)
        self.answer_due = monotonic() + LINK_WAIT

    def suspend(self) -> None:
        """Stop as Ctrl-Z asks, and draw again after `fg`."""
        self.leave()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.shown.clear()
        if set(self.signals).isdisjoint(ENDING):  # Or `kill` woke us, and not `fg`.
            self.window.refresh()

    def send(self, codes: str) -> None:
        """Write codes that curses does not know."""
        with suppress(OSError):  # If the terminal has gone, the next read says so.
            os.write(sys.stdout.fileno(), codes.encode())

    def set_modes(self, modes: list[tuple[str, str]]) -> None:
        """Turn on some ways of reporting input, and turn off the rest."""
        codes = [off for on, off in self.modes if (on, off) not in modes]
        codes += [on for on, off in modes if (on, off) not in self.modes]
        if codes:
            self.send("".join(codes))
        self.modes = modes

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

    def read(self, patience: float | None = None) -> Key | Click | None:
        """Return the next key or click, or None after so many seconds or a resize."""
        self.set_modes([m for m in self.wanted if m != KITTY_KEYS or self.releases])
        if not self.events:
            self.listen(patience)
        while self.signals:
            number = self.signals.pop(0)
            if number in ENDING:
                raise StoppedError(number)
            if number == signal.SIGTSTP:
                self.suspend()
            elif self.wanted == PLAYING:
                self.events.append(DISTURBED)
        return self.events.popleft() if self.events else None

    def listen(self, patience: float | None) -> None:
        """Sleep until there is input or a signal, and queue whatever has come."""
        timeout = None if patience is None else max(0.0, patience)
        if self.bell in select.select([sys.stdin, self.bell], [], [], timeout)[0]:
            os.read(self.bell, 4096)
        for event in self.collect(0):
            if isinstance(event, Answer):
                self.releases |= event == HAS_RELEASES
                self.answer_due = None if event == IDENTITY else self.answer_due
            elif isinstance(event, Click) or event.text != CTRL_Z:
                self.events.append(event)
            elif event.way != RELEASE and signal.SIGTSTP not in self.signals:
                self.signals.append(signal.SIGTSTP)

    def collect(self, patience: float) -> list[Event]:
        """Return the events that come in time. Wait for the end of one that is cut."""
        text = more = self.receive(patience)
        while more:
            pasting = text.rfind(PASTE_START) > text.rfind(PASTE_END)
            if not (pasting or UNFINISHED.search(text)):
                break
            more = self.receive(LINK_WAIT if pasting else ESCAPE_WAIT)
            text += more
        return decode(text)

    def receive(self, patience: float) -> str:
        """Return the input that is waiting, or that comes in time."""
        if not select.select([sys.stdin], [], [], patience)[0]:
            return ""
        with suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 4096):
                return self.decoder.decode(data)
        raise StoppedError(signal.SIGHUP)
