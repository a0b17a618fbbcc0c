"""Find the properties that have no effect, though their writer meant them to.

A property that we do not know is kept without a word, as the amendment requires. But
one of ours with a bad value, or with its name misspelt, gets a warning.
"""

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Item
from gizmoball.board.kind_table import KINDS, sample
from gizmoball.errors import did_you_mean


def why_ignored(item: Item, name: str, value: str) -> tuple[str, str] | None:
    """If an item's property is ignored, return how to mend it, and a problem code."""
    if name.upper() == "KIND":
        advice, code = kind_problem(item, value.lower()), "ignored-kind"
    elif advice := property_problem(item, name.upper(), value):
        code = "bad-value"
    elif isinstance(item, Gizmo) and name.upper() in item.property_rules:
        return None
    else:
        advice, code = name_problem(name.upper()), "misspelt-property"
    return (advice, code) if advice else None


def property_problem(item: Item, name: str, value: str) -> str:
    """Say how to mend an item's property, whose name is given in capitals.

    Return "" if it is valid, or if no kind has a property of that name.
    """
    rules = (item if isinstance(item, Gizmo) else Gizmo).property_rules
    if rule := rules.get(name):
        return rule(value.lower())
    kinds = [k.__name__ for k in KINDS.values() if name in sample(k).property_rules]
    return f"only these kinds can have it: {', '.join(kinds)}" if kinds else ""


def kind_problem(item: Item, kind: str) -> str:
    """Say how to make a gizmo the kind that its KIND= names, or "" if it already is."""
    if not isinstance(item, Gizmo) or kind == item.kind.lower():
        return ""
    if {kind, item.kind.lower()} == {"circle", "kicker"}:
        return "a circle is a kicker if it has a valid KICK=, so set or remove that"
    if kind in KINDS:
        return f"start its line with {KINDS[kind].__name__}"
    advice = f"to play more than a plain {item.kind}, load its class with --gizmos FILE"
    return "; ".join(filter(None, [advice, did_you_mean(kind, KINDS)]))


def name_problem(name: str) -> str:
    """Offer the property that a name is one slip away from, or return ""."""
    ruled = {each for kind in KINDS.values() for each in sample(kind).property_rules}
    ours = ["PLATFORM", "KIND", *sorted(ruled)]
    near = [] if name in ours else [each for each in ours if one_slip_apart(name, each)]
    return f"did you mean {near[0]}?" if near else ""


def one_slip_apart(word: str, other: str) -> bool:
    """Return True if a letter is added, lost or changed, or two are swapped.

    >>> [one_slip_apart(word, "BANK") for word in ("BANKS", "BNK", "TANK", "BNAK")]
    [True, True, True, True]
    >>> [one_slip_apart(word, "BANK") for word in ("BA", "TANKS", "KANB")]
    [False, False, False]
    """
    while word and other and word[0] == other[0]:  # Drop the start that they share.
        word, other = word[1:], other[1:]
    added, lost, changed = word[1:] == other, word == other[1:], word[1:] == other[1:]
    swapped = word[1:2] + word[:1] + word[2:] == other
    return added or lost or changed or swapped
