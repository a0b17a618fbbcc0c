"""A student's kind looks like its parent, until it sets `glyph` or `picture`."""

import pytest
from game_helpers import board, game, press, run

from gizmoball.board import kinds
from gizmoball.board.items import FIELD
from gizmoball.board.kind_table import KINDS
from gizmoball.render.legend import legend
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
    """Return the rows of the top left corner, and the colours of what is there."""
    rows = Scene(sim.board, [FIELD], scale).game_picture(sim).rows
    box = [row[1 : 1 + 2 * scale * size] for row in rows[1 : 1 + scale * size]]
    styles = {style.split()[0] for row in box for c, style in row if c != " "}
    return ["".join(character for character, _ in row) for row in box], styles


@pytest.mark.parametrize("parent", [*PARENTS, "LeftFlipper"])
@pytest.mark.parametrize("properties", ["", "SCORE=0", "KICK=5"])
def test_a_kind_that_sets_nothing_looks_like_its_parent(own_game, parent, properties):
    if "KICK" in properties and not issubclass(getattr(kinds, parent), kinds.Bumper):
        properties = "COLOR=red"
    wires = "Transporter t 9 9\nConnect g t"
    corner = "1 1" if parent == "Absorber" else ""
    theirs = game(f"{parent} g 0 0 {corner} {properties}\n{wires}")
    own = own_game(parent, properties, wires)
    for scale in 1, 2, 3:
        a, b = (Scene(s.board, [FIELD], scale).game_picture(s) for s in (theirs, own))
        assert a.rows == b.rows


BLOCKS = "<><> <><>", "<><><> <><><> <><><>"
RINGS = r"/><\ \></", r"_/<>\_ (><><) _\<>/_"


@pytest.mark.parametrize(
    ("parent", "larger", "colour"),
    [
        ("Gizmo", BLOCKS, "white"),
        ("Square", BLOCKS, "red"),
        ("Circle", RINGS, "green"),
        ("Triangle", ("<></ </__", "<><></ <></__ </____"), "blue"),
        ("Kicker", RINGS, "green"),
        ("Transporter", RINGS, "cyan"),
        ("Target", BLOCKS, "red"),
        ("Absorber", BLOCKS, "magenta"),
    ],
)
def test_a_kind_that_sets_glyph_shows_it_at_each_size(own_game, parent, larger, colour):
    sim = own_game(parent, "SCORE=0", "Transporter t 9 9\nConnect g t", glyph="<>")
    for scale, picture in enumerate(["<>", *larger], start=1):
        rows = [row.replace("_", " ") for row in picture.split()]
        assert drawn(sim, scale) == (rows, {colour})


@pytest.mark.parametrize(("parent", "glyph"), [("Square", "()"), ("Circle", "[]")])
def test_a_kind_may_borrow_the_glyph_of_another(own_game, parent, glyph):
    sim = own_game(parent, glyph=glyph)
    assert all(glyph in "".join(drawn(sim, scale)[0]) for scale in (1, 3))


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


@pytest.mark.parametrize("parent", ["Gizmo", "Square", "Target"])
def test_its_flash_fills_its_box(own_game, parent):
    flashes = {"action": "<>"}
    sim = own_game(parent, "COLOR=red", "KeyConnect key z down g", flashes=flashes)
    press(sim, "z")
    assert drawn(sim, 2) == (["<<>>"] * 2, {"red"})


def test_a_flipper_keeps_its_own_picture_and_colour_beside_its_bar(own_game):
    sim = own_game(
        "LeftFlipper", picture=lambda *_: ["  ab", "  cd"], usual_colour="red"
    )
    assert drawn(sim, 1, size=2) == (["+ ab", "| cd"], {"red"})


def test_it_is_in_the_legend_by_its_own_name(own_game):
    sim = own_game("Target", "SCORE=0", glyph="<>")
    assert legend(Scene(sim.board, [FIELD], 1))["Own"].lines() == ["<>"]


def test_a_kind_with_flashes_of_its_own_shows_them_though_it_scores_nothing(own_game):
    ball = "Gravity 0\nBall b 1.3 0.5 -2 0"
    sim = own_game("Square", "SCORE=0", ball, flashes={"hit": "<>"})
    assert drawn(run(sim, 0.05), 1)[0] == ["<>"]


def test_one_scene_follows_a_gizmo_as_it_changes_and_changes_back(own_game):
    sim = own_game("Gizmo", left=3, picture=lambda self, _: [f"#{self.left}"])
    scene = Scene(sim.board, [FIELD], 1)
    for left in 3, 2, 1, 3:
        sim.gizmos.named("g").left = left
        assert scene.game_picture(sim).lines()[1].startswith(f"|#{left} ")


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


def test_a_picture_is_asked_for_again_even_if_no_attribute_has_changed(own_game):
    shown = ["ab"]
    sim = own_game("Square", picture=lambda self, scale: [shown[0]])
    sim.gizmos.named("g")
    scene = Scene(sim.board, [FIELD], 1)
    shown[0] = "cd"
    assert scene.game_picture(sim).lines()[1].startswith("|cd")


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_a_flippers_own_glyph_draws_its_bar(own_game, scale):
    rows, _ = drawn(own_game("LeftFlipper", glyph="WW"), scale, size=2)
    assert set("".join(rows)) - set(" (+)") == {"W"}


def test_the_legend_explains_dim_things_and_names_the_drain_early():
    layout = board(
        "Platform up 0 0 5 5 1\nSquare s 1 1 PLATFORM=up\nCircle c 9 9\n"
        "Absorber d 0 19 20 20 DRAIN=yes"
    )
    names = list(legend(Scene(layout, [FIELD], 1, unlit=layout.platforms)))
    assert names == ["Ball", "Glass floor", "Other floor", "Drain", "Circle"]
