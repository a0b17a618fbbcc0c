"""Turn the keys that a terminal reports into the downs and ups that a board expects.

A terminal that reports no releases sends a held key once, waits, and then repeats it
quickly; any other key ends the repeats. From that, the releases are guessed. Times
are the game's. So in slow motion a tap lasts as many steps as at full speed, but taps
must be further apart, or they are taken for repeats.

    held on the keyboard   ##############################
    reported               z           zzzzzzzzzzzzzzzzzz
    down, for the board    #####       ######################
                           TAP                            TAP

So a held flipper drops once, before its repeats begin. To avoid that, such a terminal
gets a hold key, usually h. It keeps the last flipper up until that flipper's own key
is pressed again.
"""

from math import inf

from gizmoball.board.board import Board
from gizmoball.board.items import KeyMove
from gizmoball.board.keycodes import (
    BACKSPACE,
    DELETE,
    ESCAPE,
    NAMES,
    NUMBERS,
    TAB,
    key_name,
)
from gizmoball.board.wiring import key_roles
from gizmoball.terminal.decode import PRESS, RELEASE, Key, can_send

TAP = 0.2  # Seconds from a press to its guessed release.
REPEAT_GAP = 0.12  # Repeats come closer together than this.
FIRST_REPEAT = 0.75  # And the first comes within this long of the press.
FALL = 0.06  # How long a flipper gets to fall between two quick presses.
SPARE_KEYS = [NUMBERS[letter] for letter in "zmxncbalskdjfgqpwoeiruty"] + list(NAMES)


class Controls:
    """Which key does what on this board and terminal, and which keys are down."""

    def __init__(self, board: Board, releases: bool) -> None:
        """Give the board its keys, and then choose a spare view key and hold key.

        `releases` says whether the terminal reports a key's release.
        """
        self.releases = releases
        self.roles = key_roles(board)  # What each of the board's keys does.
        moves = [source for source, _ in board.links if isinstance(source, KeyMove)]
        # The two-way keys, such as a flipper's: those that do something when released.
        self.two_way = {move.key for move in moves if move.way == "up"}
        self.taken = {ESCAPE, *self.roles}
        self.view_key = self.spare_key(TAB, NUMBERS["v"])  # It shows the next view.
        needs_hold = self.two_way and not releases
        self.hold_key = self.spare_key(NUMBERS["h"]) if needs_hold else None
        # The key to type for each of the board's: itself, unless it cannot be sent.
        self.typed_as = {
            key: key if can_send(key, releases) and key != ESCAPE else self.spare_key()
            for key in self.roles
        }
        # The reverse: which of the board's keys each typed key stands for.
        self.board_keys = {typed: key for key, typed in self.typed_as.items()}
        if DELETE in self.roles and BACKSPACE not in self.taken:
            self.board_keys[BACKSPACE] = DELETE  # A Mac's Delete key sends Backspace.
        self.down: dict[int, float] = {}  # Keys that are down, and until when.
        self.seen: dict[int, float] = {}  # When the terminal last sent each key.
        self.delayed: dict[int, float] = {}  # Presses put off, and when each is due.
        self.repeating: set[int] = set()  # Keys that seem to be held down.
        # For each physical key that is down, the board's key that it stands for.
        self.physical_keys: dict[int, int] = {}
        self.latest = min(self.two_way, default=0)  # The last two-way key pressed.

    def spare_key(self, *first_choices: int) -> int:
        """Return a key that nothing uses yet, and mark it as taken.

        If none is left, return Esc. That always opens the menu, so whatever wanted a
        key goes without one.
        """
        for key in [*first_choices, *SPARE_KEYS]:
            if key not in self.taken and can_send(key, releases=False):
                self.taken.add(key)
                return key
        return ESCAPE

    def listing(self) -> list[tuple[str, str]]:
        """Return the name and the use of each of the board's keys."""
        listing = []
        for key, typed in self.typed_as.items():
            stands_for = "" if typed == key else f" ({key_name(key)})"
            listing.append((key_name(typed), self.roles[key] + stands_for))
        return listing

    def held(self) -> list[str]:
        """Return the name of each key that the hold key is keeping down."""
        keys = self.typed_as if self.hold_key else {}
        return [key_name(keys[key]) for key in keys if self.down.get(key) == inf]

    def handle(self, report: Key, now: float) -> list[KeyMove]:
        """Return the downs and ups for the board that a terminal's report causes."""
        if self.releases:
            return self.handle_exact(report)
        if report.number == self.hold_key:
            self.delayed.pop(self.latest, None)  # That press would undo the hold.
            return self.press(self.latest, inf)
        key = self.board_keys.get(report.number)
        return [] if key is None else self.guess(key, now)

    def handle_exact(self, report: Key) -> list[KeyMove]:
        """Handle a press or a release from a terminal that reports both.

        Two physical keys, such as the two Shifts, can stand for one of the board's.
        That key stays down until both have been released.
        """
        # Some keys have no physical code. Negated, a key number cannot equal one.
        physical = report.physical or -report.number
        typed = report.best_match(self.board_keys)
        if report.kind == PRESS and typed is not None:
            key = self.physical_keys.setdefault(physical, self.board_keys[typed])
            return self.press(key, inf)
        if report.kind == RELEASE and physical in self.physical_keys:
            key = self.physical_keys.pop(physical)
            return [] if key in self.physical_keys.values() else self.release(key)
        return []

    def tick(self, now: float) -> list[KeyMove]:
        """Return the delayed presses and guessed releases whose time has come."""
        moves = []
        for key in [key for key, due in self.delayed.items() if due <= now]:
            del self.delayed[key]
            moves += self.press(key, now + TAP)
        for key in [key for key, due in self.down.items() if due <= now]:
            moves += self.release(key)
        return moves

    def press(self, key: int, until: float) -> list[KeyMove]:
        """Keep a key down until some time. Return its press, unless it was down."""
        moves = [] if key in self.down else [KeyMove(key, "down")]
        self.down[key] = until
        return moves

    def release(self, key: int) -> list[KeyMove]:
        """Let a key up. Return its release, unless it was already up."""
        self.repeating.discard(key)
        return [] if self.down.pop(key, None) is None else [KeyMove(key, "up")]

    def guess(self, key: int, now: float) -> list[KeyMove]:
        """Handle a key from a terminal where a press and a repeat look the same."""
        since, self.seen[key] = now - self.seen.get(key, -inf), now
        for other in self.repeating - {key}:  # A new key stops a held one's repeats.
            self.down[other] = max(self.down[other], now + FIRST_REPEAT)
        if key not in self.two_way:
            return self.guess_one_way(key, now, since)
        self.latest = key
        if self.down.get(key) == inf:  # The hold key has been keeping it down.
            return self.release(key)
        if since < REPEAT_GAP or (key in self.repeating and since < TAP):
            self.repeating.add(key)
        elif key in self.down:  # A new press, before the last one's guessed release.
            self.delayed[key] = now + FALL
            return self.release(key)
        return self.press(key, now + TAP)

    def guess_one_way(self, key: int, now: float, since: float) -> list[KeyMove]:
        """Handle a key that does nothing when released, such as a launch key.

        `since` is the seconds since it was last sent. A repeat is not a new press. No
        "up" is returned here, as the board has no use for one.
        """
        if since < REPEAT_GAP:
            self.delayed.pop(key, None)
            return []
        self.release(key)
        if since < FIRST_REPEAT:  # Wait, and see if more repeats follow.
            self.delayed[key] = now + REPEAT_GAP
            return []
        return self.press(key, now + TAP)
