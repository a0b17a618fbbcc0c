"""Turn the keys that a terminal reports into the downs and ups that a board expects.

A terminal that reports no releases sends a held key once, waits, and then repeats it
quickly; any other key ends the repeats. From that, the releases are guessed. Times
are the game's, so a tap is as long in slow motion as at full speed.
"""

from math import inf

from ..board import Board
from ..describe import key_roles
from ..items import KeyMove
from ..keyboard import PRESS, RELEASE, Key, can_send
from ..keys import BACKSPACE, DELETE, ESCAPE, NAMES, NUMBERS, TAB, key_name

TAP = 0.2  # Seconds from a press to its guessed release.
REPEAT_GAP = 0.12  # Repeats come closer together than this.
FIRST_REPEAT = 0.75  # And the first comes within this long of the press.
SPARE_KEYS = [NUMBERS[letter] for letter in "zmxncbalskdjfgqpwoeiruty"] + list(NAMES)


class Controls:
    """Which key does what on this board and terminal, and which keys are down."""

    def __init__(self, board: Board, releases: bool) -> None:
        """Share out the keys: the board's first, then ours from what is left."""
        self.releases = releases
        self.roles = key_roles(board)
        moves = [source for source, _ in board.links if isinstance(source, KeyMove)]
        self.holdable = {move.key for move in moves if move.way == "up"}
        self.taken = {ESCAPE, *self.roles}
        self.view_key = self.spare(TAB, NUMBERS["v"])
        needs_hold = self.holdable and not releases
        self.hold_key = self.spare(NUMBERS["h"]) if needs_hold else None
        self.typed_as = {
            key: key if can_send(key, releases) and key != ESCAPE else self.spare()
            for key in self.roles
        }
        self.meant = {typed: key for key, typed in self.typed_as.items()}
        if DELETE in self.roles and BACKSPACE not in self.taken:
            self.meant[BACKSPACE] = DELETE  # A Mac's Delete key sends Backspace.
        self.down: dict[int, float] = {}  # When each will be taken to come up.
        self.seen: dict[int, float] = {}  # When each was last reported.
        self.doubtful: dict[int, float] = {}  # A press, unless repeats follow by then.
        self.repeating: set[int] = set()
        self.latest: int | None = None  # The last holdable key that was pressed.

    def spare(self, *first_choices: int) -> int:
        """Take a key that nothing uses. If none is left, return Esc, which is inert."""
        for key in [*first_choices, *SPARE_KEYS]:
            if key not in self.taken and can_send(key, releases=False):
                self.taken.add(key)
                return key
        return ESCAPE

    def listing(self) -> list[tuple[str, str]]:
        """Return the name and the use of each of the board's keys."""
        return [
            (key_name(typed), self.roles[key] + f" ({key_name(key)})" * (typed != key))
            for key, typed in self.typed_as.items()
        ]

    def handle(self, event: Key, now: float) -> list[KeyMove]:
        """Return what a report from the terminal means to the board."""
        if event.number == self.hold_key:
            return self.hold(repeat=self.silence(event.number, now) < REPEAT_GAP)
        key = self.meant.get(event.number)
        if key is None:
            return []
        if not self.releases:
            return self.guess(key, now)
        if event.way == RELEASE:
            return self.lift(key)
        return self.push(key, inf) if event.way == PRESS else []

    def tick(self, now: float) -> list[KeyMove]:
        """Return the guessed moves that have fallen due."""
        moves = []
        for key in [key for key, due in self.doubtful.items() if due <= now]:
            del self.doubtful[key]
            moves += [KeyMove(key, "down")]
        for key in [key for key, due in self.down.items() if due <= now]:
            moves += self.lift(key)
        return moves

    def push(self, key: int, until: float) -> list[KeyMove]:
        """Have a key down until some time."""
        moves = [] if key in self.down else [KeyMove(key, "down")]
        self.down[key] = until
        return moves

    def lift(self, key: int) -> list[KeyMove]:
        """Let a key up."""
        self.repeating.discard(key)
        return [] if self.down.pop(key, None) is None else [KeyMove(key, "up")]

    def guess(self, key: int, now: float) -> list[KeyMove]:
        """Take a report that may be a press or a repeat."""
        since = self.silence(key, now)
        for other in self.repeating - {key}:  # It is still held, but silenced.
            self.down[other] = max(self.down[other], now + FIRST_REPEAT)
        if key in self.holdable:
            self.latest = key
        if since < REPEAT_GAP:
            self.doubtful.pop(key, None)
            self.repeating.add(key)
        moves = self.push(key, now + TAP)
        if moves and key not in self.holdable and since < FIRST_REPEAT:
            # No release would undo this down, so wait to see if it is a first repeat.
            self.doubtful[key] = now + REPEAT_GAP
            return []
        return moves

    def hold(self, repeat: bool) -> list[KeyMove]:
        """Keep the last flipper key down, until it or the hold key is pressed."""
        key = min(self.holdable) if self.latest is None else self.latest
        if self.down.get(key) == inf and not repeat:
            return self.lift(key)
        return self.push(key, inf)

    def silence(self, key: int, now: float) -> float:
        """Note a report of a key, and return how long it is since the last."""
        since, self.seen[key] = now - self.seen.get(key, -inf), now
        return since
