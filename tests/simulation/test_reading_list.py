"""The manual's "Ten minutes of reading" names real functions, and is short."""

import ast
import re

from pty_session import ROOT


def lines_of(path, dotted_name):
    node = ast.parse((ROOT / "gizmoball" / path).read_text())
    for name in dotted_name.split("."):
        (node,) = [each for each in node.body if getattr(each, "name", "") == name]
    return node.end_lineno - node.lineno + 1


def test_the_reading_list_is_about_300_lines():
    manual = (ROOT / "docs" / "design.md").read_text()
    section = manual.split("## Ten minutes of reading")[1].split("\n## ")[0]
    total = sum(
        lines_of(path, name)
        for path, names in re.findall(r"^\| `(\S+\.py)` \| (.*?) \|", section, re.M)
        for name in re.findall("`(.*?)`", names)
    )
    assert 200 <= total <= 330
