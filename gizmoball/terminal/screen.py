"""The full-screen terminal: take it over, draw on it, read from it, and restore it.

Curses does the drawing. Input is read here and not by curses, so that decode.py sees
each escape sequence whole, and so that the end of input differs from no key pressed.
"""

import codecs
import curses
import os
import select
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from textwrap import wrap
from time import monotonic

from gizmoball.render.canvas import Canvas
from gizmoball.terminal.decode import (
    CTRL_C,
    CTRL_Z,
    HAS_RELEASES,
    IDENTITY,
    PASTE_END,
    PASTE_START,
    PRESS,
    RELEASE,
    UNFINISHED,
    Click,
    Input,
    Key,
    Reply,
    decode,
)
from gizmoball.terminal.stdio import StoppedError
from gizmoball.terminal.styles import Painter

NEEDED_COLUMNS, NEEDED_ROWS = 80, 24
ESCAPE_WAIT = 0.03  # Seconds. An ESC that nothing follows so soon is the Esc key.
NETWORK_WAIT = 1.0  # Seconds to wait for a reply or the rest of a paste, as over ssh.
CHECK_EVERY = 0.1  # Seconds between looks for Ctrl-C, during slow work.
EXIT_SIGNALS = [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM]
# The other three mean: suspend (Ctrl-Z), continue (`fg`), and the window was resized.
SIGNALS = [*EXIT_SIGNALS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH]
RESIZED_OR_RESUMED = Key(-1, kind="resized or resumed")  # A game pauses at this.

# Two queries: "can you report key releases?" and "what kind of terminal are you?"
ASK_RELEASES, ASK_IDENTITY = "\x1b[?u", "\x1b[c"
# A mode makes the terminal report something extra. Each has an on code and an off code.
CLICKS = "\x1b[?1000h\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
FOCUS = "\x1b[?1004h", "\x1b[?1004l"
PASTES = "\x1b[?2004h", "\x1b[?2004l"  # Bracket pasted text, to tell it from typing.
KITTY_KEYS = "\x1b[>15u", "\x1b[<u"
EDITING, PLAYING = [CLICKS, PASTES], [FOCUS, PASTES, KITTY_KEYS]


class Terminal:
    """The terminal in full-screen use. Leaving its `with` block restores it."""

    def __init__(self) -> None:
        """Set up the fields. The terminal is not changed until `with` enters."""
        self.releases = False  # True once it has replied that it reports key releases.
        # Callers set this to EDITING or PLAYING, and the next read() switches those on.
        self.wanted_modes: list[tuple[str, str]] = []
        self.modes: list[tuple[str, str]] = []  # The modes that are on now.
        self.reply_deadline: float | None = None  # None unless IDENTITY is awaited.
        self.unread: deque[Key | Click] = deque()  # Decoded, and not yet read.
        self.signals: list[int] = []  # Received, and not yet acted on.
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.shown: dict[int, object] = {}  # Each row as last drawn, by row number.
        self.working = False  # True inside an `interruptible` block.

    def __enter__(self) -> "Terminal":
        """Start curses, catch signals, and ask whether key releases can be reported.

        A signal is only queued here, for read() to act on, so that it can never
        interrupt an edit half way.
        """
        self.old_handlers = {
            number: signal.signal(number, lambda got, _: self.signals.append(got))
            for number in SIGNALS
        }
        signal.signal(signal.SIGALRM, self.check_for_stop)
        # Python writes a byte to this pipe at each signal, which ends a wait for keys.
        self.wakeup, self.wakeup_writer = os.pipe()
        os.set_blocking(self.wakeup_writer, False)
        signal.set_wakeup_fd(self.wakeup_writer)
        self.window = curses.initscr()
        curses.raw()
        curses.noecho()
        curses.typeahead(-1)  # Finish drawing a frame even when a key is waiting.
        with suppress(curses.error):  # Not every terminal can hide its cursor.
            curses.curs_set(0)
        self.painter = Painter()
        self.window.refresh()
        self.send(ASK_RELEASES)
        self.window.clear()  # That query moves the cursor in st and ConEmu, so repaint.
        self.ask_identity()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """Restore the terminal and, unless an exception ended the block, the signals.

        After an exception our handlers stay, so that a signal cannot kill the program
        while it is saving the user's unsaved work.
        """
        if not curses.isendwin():  # If killed while suspended, it is already restored.
            self.restore()
        signal.set_wakeup_fd(-1)
        os.close(self.wakeup)
        os.close(self.wakeup_writer)
        if failure is None:
            for number, handler in self.old_handlers.items():
                signal.signal(number, handler)

    def restore(self) -> None:
        """Switch every mode off and end curses, so that the shell works as before."""
        self.set_modes([])
        with suppress(StoppedError):  # The terminal may have been closed.
            self.discard_input()
        with suppress(curses.error):
            curses.flushinp()
            curses.endwin()

    def discard_input(self) -> None:
        """Read and drop input that is still in transit, such as a last key release.

        Otherwise it would be typed at the shell's prompt. A terminal sends things in
        order, so when its reply to a query arrives, all earlier input has arrived too.
        """
        if self.reply_deadline is None:
            self.ask_identity()
        while self.reply_deadline and (left := self.reply_deadline - monotonic()) > 0:
            if IDENTITY in self.read_inputs(left):
                self.reply_deadline = None

    def ask_identity(self) -> None:
        """Send the one query that every terminal replies to, and set a deadline."""
        self.send(ASK_IDENTITY)
        self.reply_deadline = monotonic() + NETWORK_WAIT

    def suspend(self) -> None:
        """Suspend the program, for Ctrl-Z. This returns when `fg` resumes it."""
        self.restore()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)  # The program stops on this line.
        signal.signal(signal.SIGTSTP, handler)
        self.shown.clear()
        # The shell's `kill` wakes us so that we can exit. Then leave it the screen.
        if set(self.signals).isdisjoint(EXIT_SIGNALS):
            self.window.refresh()

    def send(self, codes: str) -> None:
        """Write escape sequences straight to the terminal, bypassing curses."""
        with suppress(OSError):  # If the terminal is closed, the next read will raise.
            os.write(sys.stdout.fileno(), codes.encode())

    def set_modes(self, modes: list[tuple[str, str]]) -> None:
        """Make these the only modes that are on."""
        if modes != self.modes:
            self.send("".join([off for _, off in self.modes] + [on for on, _ in modes]))
            self.modes = modes

    # Output

    def size(self) -> tuple[int, int]:
        """Return (columns, rows). If they have changed, tell curses and repaint all."""
        try:
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
        except OSError as error:  # The terminal has been closed.
            raise StoppedError(signal.SIGHUP) from error
        if rows and columns and (rows, columns) != self.window.getmaxyx():
            curses.resize_term(rows, columns)
            self.window.clear()
            self.shown.clear()
        return self.window.getmaxyx()[::-1]

    def fits(self, message: str = "") -> bool:
        """Return True if the terminal is big enough.

        If it is not, draw a notice that says so, with the caller's message below it.
        """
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
        """Draw a canvas, skipping the rows that are the same as last time."""
        for number, row in enumerate(canvas.rows):
            if row != self.shown.get(number):
                self.shown[number] = row
                with suppress(curses.error):  # Writing the bottom-right corner raises.
                    self.window.move(number, 0)
                    for style, run in groupby(row, itemgetter(1)):
                        text = "".join([character for character, _ in run])
                        self.window.addstr(text, self.painter.attributes(style))
        with suppress(curses.error):
            self.window.refresh()

    # Input

    def read(self, timeout: float | None = None) -> Key | Click | None:
        """Return the next key or click, waiting up to timeout seconds, or for ever.

        Return None if the time runs out, or if something other than a key or click
        ends the wait. Signals are acted on here: an exit signal raises StoppedError,
        and Ctrl-Z suspends. In play, a resize or `fg` returns RESIZED_OR_RESUMED.

        This first switches on `wanted_modes`, but KITTY_KEYS only if it is supported.
        """
        wanted = self.wanted_modes
        self.set_modes([mode for mode in wanted if mode != KITTY_KEYS or self.releases])
        if not self.unread and not self.signals:
            self.fill_queue(timeout)
        while self.signals:
            number = self.signals.pop(0)
            if number in EXIT_SIGNALS:
                raise StoppedError(number)
            if number == signal.SIGTSTP:
                self.suspend()
            elif self.wanted_modes == PLAYING:
                self.unread.append(RESIZED_OR_RESUMED)
        return self.unread.popleft() if self.unread else None

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Let Ctrl-C, or an exit signal, break into a block that may be slow.

        One step of a crowded board can take seconds, and no key is read meanwhile. So a
        timer calls `check_for_stop`. The block must read no input itself, and must
        change nothing that is saved, since it can be stopped at any line.
        """
        self.working = True
        signal.setitimer(signal.ITIMER_REAL, CHECK_EVERY)
        try:
            yield
        finally:
            self.working = False
            signal.setitimer(signal.ITIMER_REAL, 0)

    def check_for_stop(self, *_: object) -> None:
        """Queue any keys, and end the slow work if the user wants to stop.

        An exit signal raises StoppedError. Ctrl-C raises KeyboardInterrupt, and stays
        in the queue behind any earlier keys.
        """
        if self.working:
            self.fill_queue(0)
            for number in set(self.signals) & set(EXIT_SIGNALS):
                raise StoppedError(number)
            if self.waiting(CTRL_C):
                raise KeyboardInterrupt
            signal.setitimer(signal.ITIMER_REAL, CHECK_EVERY)

    def waiting(self, text: str) -> Key | None:
        """Return the first queued press of the key that types this text, if any."""
        keys = [key for key in self.unread.copy() if isinstance(key, Key)]
        return next((k for k in keys if k.text == text and k.kind == PRESS), None)

    def skip_past(self, text: str) -> bool:
        """Drop a `waiting` key, and all before it. Return False if there is none."""
        key = self.waiting(text)
        while key and self.unread.popleft() is not key:
            pass
        return bool(key)

    def fill_queue(self, timeout: float | None) -> None:
        """Wait for input, a signal or the timeout, and queue any keys and clicks.

        A reply is recorded and not queued. `curses.raw` makes Ctrl-Z arrive as a key,
        so it is queued as the signal that it would normally cause.
        """
        timeout = None if timeout is None else max(0.0, timeout)
        if self.wakeup in select.select([sys.stdin, self.wakeup], [], [], timeout)[0]:
            os.read(self.wakeup, 4096)  # Empty the pipe.
        for each in self.read_inputs(0):
            if isinstance(each, Reply):
                self.releases |= each == HAS_RELEASES
                self.reply_deadline = None if each == IDENTITY else self.reply_deadline
            elif isinstance(each, Click) or each.text != CTRL_Z:
                self.unread.append(each)
            elif each.kind != RELEASE and signal.SIGTSTP not in self.signals:
                self.signals.append(signal.SIGTSTP)

    def read_inputs(self, timeout: float) -> list[Input]:
        """Read and decode the text that arrives within timeout seconds.

        If it stops part way through a paste or an escape sequence, wait for the rest.
        """
        text = more = self.read_text(timeout)
        while more:
            pasting = text.rfind(PASTE_START) > text.rfind(PASTE_END)
            if not (pasting or UNFINISHED.search(text)):
                break
            more = self.read_text(NETWORK_WAIT if pasting else ESCAPE_WAIT)
            text += more
        return decode(text)

    def read_text(self, timeout: float) -> str:
        """Return the text that is waiting, or "" if none arrives in timeout seconds.

        Raise StoppedError at the end of input, which means that the terminal is closed.
        """
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        with suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 4096):
                return self.decoder.decode(data)
        raise StoppedError(signal.SIGHUP)
