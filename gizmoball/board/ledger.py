"""A dictionary whose changes can be taken back, at a cost that ignores its size."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Undo = Callable[[], None]


class Ledger(Mapping[Key, Value]):
    """Reads as a dict does. A key that is removed and put back keeps its turn.

    >>> undos = []
    >>> ledger = Ledger(undos.append)
    >>> ledger.put("a", 1), ledger.put("b", 2), ledger.put("a", None)
    (None, None, None)
    >>> undos[-1]()
    >>> dict(ledger)
    {'a': 1, 'b': 2}
    """

    def __init__(
        self,
        note: Callable[[Undo], None],
        changed: Callable[[Key, Value | None, Value | None], None] = lambda *_: None,
    ) -> None:
        """Pass note the way to undo each change, and changed the key, old and new."""
        self.note, self.changed = note, changed
        self.entries: dict[Key, Value] = {}
        self.turns: dict[Key, int] = {}
        self.tickets = count(1)

    def put(self, key: Key, value: Value | None, turn: int = 0) -> None:
        """Give a key a value, or with None remove it."""
        old, old_turn = self.entries.get(key), self.turns.get(key, 0)
        if value == old:
            return
        self.note(partial(self.put, key, old, old_turn))
        if value is None:
            del self.entries[key], self.turns[key]
        else:
            self.turns[key] = turn or old_turn or next(self.tickets)
            self.entries[key] = value
        self.changed(key, old, value)

    def __getitem__(self, key: Key) -> Value:
        """Return a key's value."""
        return self.entries[key]

    def __iter__(self) -> Iterator[Key]:
        """Go through the keys in the order that they came."""
        return iter(sorted(self.entries, key=self.turns.__getitem__))

    def __len__(self) -> int:
        """Return the number of keys."""
        return len(self.entries)
