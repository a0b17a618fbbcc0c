"""NAME=value properties, and the rules that a kind of gizmo can set on their values."""

import re
from collections.abc import Callable

from gizmoball.errors import did_you_mean

Properties = dict[str, str]
# A rule takes a value in lower case, and returns how to mend it, or "" if it is valid.
Rule = Callable[[str], str]


def merged(old: Properties, new: Properties) -> Properties:
    """Return old with new laid over it. Case is ignored, and "" removes a property.

    >>> merged({"score": "5", "A": "b"}, {"SCORE": "9", "a": ""})
    {'SCORE': '9'}
    """
    by_name = {
        name.upper(): (name, value) for name, value in [*old.items(), *new.items()]
    }
    return {name: value for name, value in by_name.values() if value}


def matching(pattern: str, wanted: str) -> Rule:
    """Return the rule that a value matches a regular expression."""
    return lambda value: "" if re.fullmatch(pattern, value) else f"give {wanted}"


def one_of(*choices: str) -> Rule:
    """Return the rule that a value is one of some words.

    >>> [one_of("yes", "no")(value) for value in ("no", "yess", "1")]
    ['', "did you mean 'yes'?", 'choose from yes, no']
    """
    advice, lower = f"choose from {', '.join(choices)}", [c.lower() for c in choices]
    return lambda v: "" if v in lower else did_you_mean(v, choices) or advice


def number_from(least: float, most: float, what: str) -> Rule:
    """Return the rule that a value is a number in a range."""
    is_number = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)").fullmatch
    advice = f"give {what} from {least:g} to {most:g}"
    return lambda v: "" if is_number(v) and least <= float(v) <= most else advice
