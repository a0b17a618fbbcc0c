"""A dictionary that says how to undo each change, so that undo needs no copy of it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Undo = Callable[[], None]  # Calling it takes back one change.


class UndoableDict(Mapping[Key, Value]):
    """A mapping that is read like a dict, and changed only through `put`.

    Keys are in the order that they were added. Undoing a removal puts the key back in
    its old position, where a dict would put it last:

    >>> undos = []
    >>> letters = UndoableDict(undos.append)
    >>> for key, value in ("a", 1), ("b", 2), ("a", None):
    ...     letters.put(key, value)
    >>> dict(letters)
    {'b': 2}
    >>> undos[-1]()
    >>> dict(letters)
    {'a': 1, 'b': 2}
    """

    def __init__(
        self,
        record_undo: Callable[[Undo], None],
        on_change: Callable[[Key, Value | None, Value | None], None] = lambda *_: None,
    ) -> None:
        """Start empty, with two functions to call at every change.

        Before it, record_undo is given a function that will take the change back.
        After it, on_change is given the key, its old value and its new one.
        """
        self.record_undo, self.on_change = record_undo, on_change
        self.entries: dict[Key, Value] = {}
        self.positions: dict[Key, int] = {}  # The keys are sorted by these.
        self.new_positions = count(1)

    def put(self, key: Key, value: Value | None, position: int = 0) -> None:
        """Give a key a value, or remove the key if the value is None.

        Unless a position is given, an old key stays where it is and a new one is last.
        """
        old, old_position = self.entries.get(key), self.positions.get(key, 0)
        if value == old:
            return
        self.record_undo(partial(self.put, key, old, old_position))
        if value is None:
            del self.entries[key], self.positions[key]
        else:
            self.positions[key] = position or old_position or next(self.new_positions)
            self.entries[key] = value
        self.on_change(key, old, value)

    def replace_key(self, old_key: Key, new_key: Key, value: Value) -> None:
        """Remove one key, and put another in its position."""
        position = self.positions[old_key]
        self.put(old_key, None)
        self.put(new_key, value, position)

    def __getitem__(self, key: Key) -> Value:
        """Return a key's value."""
        return self.entries[key]

    def __iter__(self) -> Iterator[Key]:
        """Go through the keys in order."""
        return iter(sorted(self.entries, key=self.positions.__getitem__))

    def __len__(self) -> int:
        """Return the number of keys."""
        return len(self.entries)
