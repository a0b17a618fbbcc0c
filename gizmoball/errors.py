"""Gizmoball's exceptions, and helpers that put a user's text safely in a message."""

from collections.abc import Iterable, Sequence

LONGEST_QUOTE = 40
MOST_LISTED = 5


class BoardError(Exception):
    """A board cannot be read, changed, played or saved as asked.

    The message is for the user. It says what is wrong, and how to mend it.
    """

    def __init__(self, message: str, code: str = "other") -> None:
        """Keep the message and its code, which names the kind of problem.

        Every error that a file can cause has a code. They are public: `check --json`
        prints them, and docs/specification.md lists them.
        """
        super().__init__(message)
        self.code = code


def printable(text: str) -> str:
    r"""Return text with its control codes spelled out, so a terminal obeys none.

    >>> print(printable("caf\u00e9\x1b[2J"))
    café\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(word: str) -> str:
    """Return a word in quotes, cut short if it is long."""
    tail = "..." if len(word) > LONGEST_QUOTE else ""
    return f"'{printable(word[:LONGEST_QUOTE])}{tail}'"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a question that offers the nearest choice, or "" if none is near.

    >>> did_you_mean("sqare", ["Circle", "Square"])
    "did you mean 'Square'?"
    """
    from difflib import get_close_matches  # Only a mistake pays for this import.

    by_key = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word[:LONGEST_QUOTE].casefold(), by_key, 1, cutoff=0.7)
    return f"did you mean {quoted(by_key[matches[0]])}?" if matches else ""


def listed(things: Sequence[object]) -> str:
    """Return the first few of some things, and how many more there are.

    >>> listed(["a", "b"]), listed(range(8))
    ('a, b', '0, 1, 2, 3, 4 and 3 more')
    """
    first, more = ", ".join(map(str, things[:MOST_LISTED])), len(things) - MOST_LISTED
    return f"{first} and {more:,} more" if more > 0 else first


def plural(count: int, noun: str) -> str:
    """Return a count with its noun.

    >>> plural(1, "ball"), plural(5000, "ball")
    ('1 ball', '5,000 balls')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
