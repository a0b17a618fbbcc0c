"""The dictionary that a Board keeps its contents in. It has undo, and an index.

The index is like a book's. Each entry is listed under some headings, so that all the
entries under one heading can be found without a search through the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Undo = Callable[[], None]  # Calling it takes back one change.

SERIAL_NUMBERS = count(1)  # No number is given out twice, even by two dictionaries.


class UndoableDict(Mapping[Key, Value]):
    """A mapping that is read like a dict, and changed only through `put`.

    Each new key gets a serial number, and the keys are listed in that order. So undoing
    a removal puts the key back in its old position, where a dict would put it last:

    >>> undos = []
    >>> letters = UndoableDict(lambda undo, old, new: undos.append(undo))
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
        record: Callable[[Undo, Value | None, Value | None], None],
        headings_for: Callable[[Key, Value], Iterable[object]] = lambda *_: (),
    ) -> None:
        """Start empty.

        record is called before every change, with a function that will undo it, the
        old value and the new value. headings_for is given a key and its value, and
        returns the headings that the index should list them under.
        """
        self.record, self.headings_for = record, headings_for
        self.entries: dict[Key, Value] = {}
        self.serials: dict[Key, int] = {}
        self.index: defaultdict[object, dict[Key, Value]] = defaultdict(dict)

    def put(self, key: Key, value: Value | None, serial: int = 0) -> None:
        """Give a key a value, or remove the key if the value is None.

        Unless a serial number is given, an old key keeps its own and a new one is last.
        """
        old, old_serial = self.entries.get(key), self.serials.get(key, 0)
        if value == old:
            return
        self.record(partial(self.put, key, old, old_serial), old, value)
        if old is not None:
            for heading in self.headings_for(key, old):
                self.index[heading].pop(key, None)
        if value is None:
            del self.entries[key], self.serials[key]
        else:
            self.serials[key] = serial or old_serial or next(SERIAL_NUMBERS)
            self.entries[key] = value
            for heading in self.headings_for(key, value):
                self.index[heading][key] = value

    def replace_key(self, old_key: Key, new_key: Key, value: Value) -> None:
        """Remove one key, and put another in its position."""
        serial = self.serials[old_key]
        self.put(old_key, None)
        self.put(new_key, value, serial)

    def under(self, heading: object) -> Mapping[Key, Value]:
        """Return the entries that the index lists under one heading.

        >>> words = UndoableDict(lambda *_: None, lambda key, word: [len(word)])
        >>> for key, word in enumerate(["one", "two", "three"]):
        ...     words.put(key, word)
        >>> words.under(3)
        {0: 'one', 1: 'two'}
        """
        return self.index.get(heading, {})

    def __getitem__(self, key: Key) -> Value:
        """Return a key's value."""
        return self.entries[key]

    def __iter__(self) -> Iterator[Key]:
        """Go through the keys in order."""
        return iter(sorted(self.entries, key=self.serials.__getitem__))

    def __len__(self) -> int:
        """Return the number of keys."""
        return len(self.entries)
