"""The manual's "Ten minutes of reading" is short, and is an unbroken chain of calls."""

import ast
import re

from pty_session import ROOT

MANUAL = (ROOT / "docs" / "design.md").read_text("utf-8")
# Each row has a file, a function, and the function that calls it.
ROWS = re.findall(r"^\| `(\S+\.py)` \| `(\S+)` \| (?:`(\S+)` )?\|", MANUAL, re.M)


def function(path, dotted_name):
    node = ast.parse((ROOT / "gizmoball" / path).read_text("utf-8"))
    for name in dotted_name.split("."):
        (node,) = [each for each in node.body if getattr(each, "name", "") == name]
    return node


def names_called(node):
    calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
    return {ast.unparse(call.func).split(".")[-1] for call in calls}


def test_each_function_is_called_by_one_that_has_been_read():
    (path, first, _), *rest = ROWS
    read = {first: function(path, first)}
    for path, name, caller in rest:
        assert name.split(".")[-1] in names_called(read[caller]), name
        read[name] = function(path, name)
    assert first == "main" and {"bounce", "Flipper.act"} <= set(read)
    assert "Hit" in names_called(read["CollisionQueue.record"])


def test_it_is_about_as_long_as_the_manual_says():
    nodes = [function(path, name) for path, name, _ in ROWS]
    lines = sum(node.end_lineno - node.lineno + 1 for node in nodes)
    assert abs(lines - int(re.search(r"about (\d+) lines", MANUAL)[1])) <= 15
