"""The manual's links lead somewhere, and the README's board is real."""

import re

import pytest
from pty_session import ROOT


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_no_link_is_broken(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()
    ):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readmes_board_is_the_shipped_one():
    tutorial = (ROOT / "boards" / "tutorial.txt").read_text("utf-8")
    assert f"```\n{tutorial}```" in (ROOT / "README.md").read_text("utf-8")
