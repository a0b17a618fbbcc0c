"""The tour in docs/design.md is short, and is the path that its run really takes."""

import ast
import re
import sys

import pytest
from command_line import in_process
from pty_session import ROOT

gizmoball = pytest.fixture(in_process, name="gizmoball")

MANUAL = (ROOT / "docs" / "design.md").read_text("utf-8")
WORDS, PRINTED = re.search(
    r"\$ python3 -m gizmoball (.*?)\n(.*?)```", MANUAL, re.S
).groups()
# Each row has a file, a function, and the function that calls it.
ROWS = re.findall(r"^\| `(\S+\.py)` \| `(\S+)` \| (?:`(\S+)` )?\|", MANUAL, re.M)


def function(path, dotted_name):
    node = ast.parse((ROOT / "gizmoball" / path).read_text("utf-8"))
    for name in dotted_name.split("."):
        (node,) = [each for each in node.body if getattr(each, "name", "") == name]
    return node


@pytest.fixture
def steps(gizmoball, monkeypatch):
    """Run the command, and return each step's listed calls, as (function, caller)."""
    names = {
        (str(ROOT / "gizmoball" / path), function(path, name).lineno): name
        for path, name, _ in ROWS
    }
    steps = [set()]  # The first has the calls before any step.

    def name_of(frame):
        return names.get((frame.f_code.co_filename, frame.f_code.co_firstlineno), "")

    def note(frame, event, _):
        if event == "call" and (name := name_of(frame)):
            if name == "Simulation.step":
                steps.append(set())
            steps[-1].add((name, name_of(frame.f_back)))

    monkeypatch.chdir(ROOT)
    sys.setprofile(note)
    try:
        assert gizmoball(WORDS).stdout == PRINTED
    finally:
        sys.setprofile(None)
    return steps


def test_the_step_of_the_bounce_makes_every_call_in_the_table(steps):
    (step,) = [each for each in steps if "bounce" in dict(each)]
    assert steps[0] | step == {(name, caller) for _, name, caller in ROWS}
    assert "Flipper.act" in dict(step)


def test_the_manual_says_how_many_steps_take_a_short_cut(steps):
    short = sum("World.collide" not in dict(each) for each in steps[1:])
    assert f"{short} of this run's {len(steps) - 1} end in" in MANUAL


def test_it_is_about_as_long_as_the_manual_says():
    nodes = [function(path, name) for path, name, _ in ROWS]
    lines = sum(node.end_lineno - node.lineno + 1 for node in nodes)
    assert abs(lines - int(re.search(r"about (\d+) lines", MANUAL)[1])) <= 15
