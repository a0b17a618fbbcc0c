"""A student's kind is drawn just as its class says, whichever kind it extends.

The pictures here are those that such classes have always had. If a change breaks one,
mend the change.
"""

import pytest
from game_helpers import board, game, press

from gizmoball.board import kinds
from gizmoball.board.items import FIELD
from gizmoball.board.kind_table import KINDS
from gizmoball.editor.field import FieldPicture
from gizmoball.render.legend import legend_lines
from gizmoball.render.scene import Scene

PARENTS = [
    "Square",
    "Circle",
    "Triangle",
    "Kicker",
    "Transporter",
    "Target",
    "Absorber",
]


@pytest.fixture
def own_game(monkeypatch):
    """Return a function that makes a kind, and a game with one called g at 0 0."""

    def make(parent, properties="", more="", **members):
        parent = getattr(kinds, parent)
        monkeypatch.setitem(KINDS, "own", type("Own", (parent,), members))
        corner = "1 1" if parent.stretches else ""
        return game(f"Own g 0 0 {corner} {properties}\n{more}")

    return make


def drawn(sim, scale, size=1):
    """Return the rows of the top left corner, and the styles of what is there."""
    rows = Scene(sim.board, [FIELD], scale).game_picture(sim).rows
    box = [row[1 : 1 + 2 * scale * size] for row in rows[1 : 1 + scale * size]]
    styles = {style for row in box for character, style in row if character != " "}
    return ["".join(character for character, _ in row) for row in box], styles


@pytest.mark.parametrize(
    ("parent", "small", "middle", "large", "colour"),
    [
        ("Gizmo", "<>", "<><> <><>", "<><><> <><><> <><><>", "white"),
        ("Square", "[]", "[##] [##]", "[####] [####] [####]", "red"),
        ("Circle", "<>", ".--. '--'", ".----. (____) '----'", "green"),
        ("Triangle", "#/", "###/ #/__", "#####/ ###/__ #/____", "blue"),
        ("Kicker", "{}", "{!!} {!!}", "{!!!!} {!!!!} {!!!!}", "green"),
        ("Transporter", "<>", ".@@. '@@'", ".@@@@. (@@@@) '@@@@'", "cyan"),
        ("Target", "<>", "<><> <><>", "<><><> <><><> <><><>", "red"),
        ("Absorber", "<>", "<><> <><>", "<><><> <><><> <><><>", "magenta"),
    ],
)
def test_a_kind_that_sets_glyph(own_game, parent, small, middle, large, colour):
    sim = own_game(parent, "SCORE=0", "Transporter t 9 9\nConnect g t", glyph="<>")
    for scale, picture in enumerate([small, middle, large], start=1):
        rows = [row.replace("_", " ") for row in picture.split()]
        assert drawn(sim, scale) == (rows, {colour})


@pytest.mark.parametrize("parent", ["Gizmo", *PARENTS])
def test_a_kind_that_overrides_picture_and_colour(own_game, parent):
    sim = own_game(
        parent,
        "SCORE=0",
        left=3,
        picture=lambda self, scale: [f"[#{self.left}]"] * scale,
        colour=property(lambda self: "blue" if self.left == 3 else "yellow"),
    )
    assert drawn(sim, 2) == (["[#3]"] * 2, {"blue"})
    sim.gizmos.named("g").left = 2
    assert drawn(sim, 2) == (["[#2]"] * 2, {"yellow"})


@pytest.mark.parametrize("parent", ["Gizmo", *PARENTS[:-1]])
def test_its_flash_fills_its_box(own_game, parent):
    flashes = {"action": "<>"}
    sim = own_game(parent, "COLOR=red", "KeyConnect key z down g", flashes=flashes)
    press(sim, "z")
    assert drawn(sim, 2) == (["<<>>"] * 2, {"red bold"})


def test_a_flipper_keeps_its_own_picture_and_colour_beside_its_bar(own_game):
    sim = own_game(
        "LeftFlipper", picture=lambda *_: ["  ab", "  cd"], usual_colour="red"
    )
    assert drawn(sim, 1, size=2) == (["+ ab", "| cd"], {"red", "red bold"})


def test_it_is_in_the_legend_by_its_own_name(own_game):
    sim = own_game("Target", "SCORE=0", glyph="<>")
    assert ("<>", "red", "Own") in legend_lines(Scene(sim.board, [FIELD], 1))


def test_a_transporter_of_its_own_has_its_label_in_the_editor(own_game):
    sim = own_game("Transporter", "", "Transporter t 1 0\nConnect g t", glyph="WH")
    assert FieldPicture(sim.board, FIELD, 1, False).canvas.lines()[1][1:5] == "W11>"


@pytest.mark.parametrize("kind", ["Square", "Transporter", "LeftFlipper"])
@pytest.mark.parametrize("platform", ["up", "hidden", "removed"])
@pytest.mark.parametrize("scale", [1, 3])
def test_a_gizmo_that_leaves_its_platform_is_drawn_only_where_it_is(
    kind, platform, scale
):
    floors = "Platform up 5 5 4 4 0\nPlatform hidden 5 5 4 4 0\nTransporter t 15 15\n"
    wires = "Connect g t\n"
    sim = game(f"{floors}{kind} g 1 1\n{wires}")
    shown = [FIELD, sim.board.platform("up")]
    scene = Scene(sim.board, shown, scale)
    if platform == "removed":
        sim.game.remove(sim.gizmos.named("g"))
    else:
        sim.gizmos.move(sim.gizmos.named("g"), (platform, 6, 6))
    there = "6 6 PLATFORM=up" if platform == "up" else "6 6 PLATFORM=hidden"
    expected = Scene(board(f"{floors}{kind} g {there}\n{wires}"), shown, scale)
    assert scene.game_picture(sim).lines() == expected.board_picture().lines()


def test_a_gizmo_that_comes_from_a_hidden_platform_is_drawn():
    sim = game("Platform up 5 5 4 4 1\nSquare g 6 6 PLATFORM=up")
    sim.gizmos.move(sim.gizmos.named("g"), (FIELD.name, 0, 0))
    assert drawn(sim, 1)[0] == ["[]"]
