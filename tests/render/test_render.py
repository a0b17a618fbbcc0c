"""Pictures, compared as text."""

from itertools import product
from math import dist

import pytest
from game_helpers import SPACE, board, game, press, run

from gizmoball.board.items import FIELD
from gizmoball.physics.geometry import BALL_RADIUS
from gizmoball.render.scene import Scene, best_scale

ROOM = "Platform P 0 0 4 2 1\n"


def inside(text, sim=None, scale=1, trail=()):
    """Return the floor of platform P, between bars."""
    layout = sim.board if sim else board(text)
    scene = Scene(layout, [layout.platform("P")], scale, layout.platform("P"))
    return (scene.game_picture(sim, trail) if sim else scene.board_picture()).lines()[
        1:-1
    ]


def on_p(*lines):
    return ROOM + "".join(f"{line} PLATFORM=P\n" for line in lines)


def test_each_kind_has_its_own_look():
    text = on_p("Square a 0 0", "Circle b 1 0", "Transporter c 2 0")
    text += "Absorber d 0 1 2 2 PLATFORM=P\nAbsorber e 3 1 4 2 PLATFORM=P DRAIN=yes"
    assert inside(text) == ["|[]()@@  |", "|====  vv|"]


def test_a_triangle_shows_which_way_it_faces():
    text = on_p(*[f"Triangle t{n} {n} 0" for n in range(4)])
    text += "".join(f"Rotate t{n}\n" * n for n in range(4))
    assert inside(text)[0] == r"|#/\#/##\|"
    assert inside(text, scale=2)[:2] == [r"|###/\###  /##\  |", r"|#/    \#/######\|"]


def test_a_ball_shows_which_quarter_of_its_cell_it_is_in():
    assert inside(on_p("Ball a 0.3 0.3 0 0", "Ball b 1.7 0.7 0 0"))[0] == "|O  o    |"


def test_flippers_are_seen_to_swing():
    text = on_p("LeftFlipper L 0 0", "RightFlipper R 2 0")
    sim = game(text + "KeyConnect key 32 down L\nKeyConnect key 32 down R")
    assert inside("", sim) == inside(text) == ["|+      +|", "||      ||"]
    press(sim, "space")
    assert inside("", run(sim, 5 / 120)) == [r"|+\    /+|", r"|  \  /  |"]
    assert inside("", run(sim, 5 / 120)) == ["|+------+|", "|        |"]


def test_a_flipper_that_is_hit_does_not_flash():
    sim = run(game(SPACE + on_p("LeftFlipper L 0 0", "Ball B 0.8 1.3 -2 0")), 0.05)
    assert sim.scoreboard.hits["L"] == 1
    assert "*" not in "".join(inside("", sim))


def test_a_bumper_flashes_for_a_moment():
    sim = game(SPACE + on_p("Square S 3 0", "Ball C 3.5 1.3 0 -2"))
    assert inside("", run(sim, 0.05))[0].endswith("**|")
    assert inside("", run(sim, 0.3))[0].endswith("[]|")


def test_a_transporter_shows_departure_and_arrival():
    text = on_p("Transporter a 1 0", "Transporter b 3 1", "Ball ball 0.5 0.5 9 0")
    top, bottom = inside("", run(game(SPACE + text + "Connect a b"), 4 / 120))
    assert "><" in top
    assert bottom.endswith("->o|")


def test_points_appear_beside_the_gizmo_that_scored_them():
    sim = run(game(SPACE + on_p("Square S 1 1", "Ball C 2.3 1.5 -2 0")), 0.3)
    scene = Scene(sim.board, [sim.board.platform("P")], 1, sim.board.platform("P"))
    picture = scene.game_picture(sim, awards=sim.scoreboard.awards).lines()
    assert picture[1:3] == ["|  +10   |", "|  [] o  |"]


@pytest.mark.parametrize(
    ("blockers", "row"), [((), 5), ((4,), 7), ((4, 6), None)], ids=str
)
def test_points_go_above_a_gizmo_or_else_below_it_and_cover_nothing(blockers, row):
    text = "".join(f"Circle c{y} 5 {y}\n" for y in blockers)
    sim = run(game(SPACE + text + "Square S 5 5\nBall C 6.3 5.5 -2 0"), 0.3)
    scene = Scene(sim.board, [FIELD], 1)
    lines = scene.game_picture(sim, awards=sim.scoreboard.awards).lines()
    assert [n for n, line in enumerate(lines) if "+10" in line] == [row] * bool(row)


def test_a_trail_covers_only_empty_floor():
    sim = game(on_p("Square S 1 0"))
    trail = [("P", 0.2, 0.5), ("P", 1.2, 0.5), ("OuterWalls", 3, 0.5)]
    assert inside("", sim, trail=trail)[0] == "|. []    |"


def test_neighbours_at_one_level_hide_none_of_each_other():
    layout = board(
        "Platform a 1 1 2 1 1\nPlatform b 1 2 2 1 1\nSquare S 1 1 PLATFORM=a"
    )
    assert "[]" in Scene(layout, layout.platforms, 1).board_picture().lines()[2]


@pytest.mark.parametrize(
    ("columns", "rows", "scale"),
    [(42, 22, 1), (200, 41, 1), (82, 42, 2), (999, 999, 3)],
)
def test_a_larger_terminal_gets_a_finer_picture(columns, rows, scale):
    assert best_scale(columns, rows) == scale


@pytest.mark.parametrize("scale", [1, 2, 3])
@pytest.mark.parametrize("turns", range(4))
def test_a_pair_of_flippers_is_symmetrical_all_through_its_swing(scale, turns):
    text = on_p("LeftFlipper L 0 0", "RightFlipper R 2 0")
    text += "Rotate L\n" * turns + "Rotate R\n" * (-turns % 4)
    sim = game(text + "KeyConnect key 32 down L\nKeyConnect key 32 down R")
    press(sim, "space")
    for _ in range(11):
        rows = inside("", sim, scale)
        assert rows == [
            row[::-1].translate(str.maketrans("/\\()", "\\/)(")) for row in rows
        ]
        sim.step()


@pytest.mark.parametrize("scale", [1, 2, 3])
@pytest.mark.parametrize("turns", range(4))
def test_a_flipper_is_one_piece_with_its_pivot_and_lies_where_its_bar_does(
    scale, turns
):
    text = on_p("LeftFlipper L 0 0") + "Rotate L\n" * turns
    sim = game(text + "KeyConnect key 32 down L")
    scene = Scene(sim.board, [sim.board.platform("P")], scale, sim.board.platform("P"))
    box, bar = scene.spots(sim.gizmos.named("L")), sim.worlds.bars["L"]
    press(sim, "space")
    for _ in range(11):
        rows = scene.game_picture(sim).rows
        ink = {(x, y): rows[y][x][0] for x, y in box if rows[y][x][0] != " "}
        assert is_one_piece(set(ink), corners_join=scale == 1)
        assert scene.spot(*bar.end) in ink
        assert "+" in ink.values()
        assert scale == 1 or set(ink.values()) <= set("#(+)")
        gaps = [bar.gap(*scene.middle(spot)) + BALL_RADIUS for spot in ink]
        assert max(gaps) <= 0.25 / scale  # A quarter of a row.
        sim.step()


def is_one_piece(spots, corners_join):
    piece = [spots.pop()]
    for (x, y), (dx, dy) in (
        (s, d) for s in piece for d in product((-1, 0, 1), repeat=2)
    ):
        if (x + dx, y + dy) in spots and (corners_join or not (dx and dy)):
            spots.remove((x + dx, y + dy))
            piece.append((x + dx, y + dy))
    return not spots


def test_a_level_flipper_has_no_step_at_its_pivot():
    text = on_p("LeftFlipper L 0 0") + "Rotate L\n" * 3
    assert [row[1:9] for row in inside(text, scale=2)[2:]] == [" " * 8, "++######"]
    assert [row[1:13] for row in inside(text, scale=3)[4:]] == [
        "#" * 12,
        "(+)" + "#" * 9,
    ]


@pytest.mark.parametrize("turns", range(4))
def test_the_notch_behind_a_run_of_triangles_is_only_shaded(turns):
    cells = [(0, 0), (1, 1)] if turns % 2 else [(1, 0), (0, 1)]
    text = "".join(
        f"Triangle t{x} {x} {y}\n" + f"Rotate t{x}\n" * turns
        for x, y in [*cells, (5, 5)]
    )
    scene = Scene(board(text), [FIELD], 2)
    rows = scene.board_picture().rows
    shaded = [(x, y) for x, y in scene.spots(FIELD) if "shade" in rows[y][x][1]]
    notch = [(0, 0), (1, 0), (1, 1), (0, 1)][turns]
    assert {tuple(map(int, scene.middle(spot))) for spot in shaded} == {notch}
    assert [rows[y][x][0] for x, y in shaded] == [" "] * 6
    assert all(dist(scene.middle(spot), (1, 1)) < 1 for spot in shaded)


def test_round_things_look_round_and_unlike_each_other():
    text = on_p("Circle a 0 0", "Circle b 1 0 KICK=9", "Transporter c 2 0")
    assert inside(text)[0] == "|(){}@@  |"
    assert [row[1:13] for row in inside(text, scale=2)[:2]] == [
        "/oo\\/!!\\/@@\\",
        "\\oo/\\!!/\\@@/",
    ]
    assert [row[1:19] for row in inside(text, scale=3)[:3]] == [
        r" /oo\  /!!\  /@@\ ",
        "(oooo)(!!!!)(@@@@)",
        r" \oo/  \!!/  \@@/ ",
    ]


def test_a_ring_and_a_triangle_keep_their_shapes_as_they_flash():
    wires = "KeyConnect key 32 down a\nKeyConnect key 32 down b"
    sim = game(on_p("Circle a 0 0", "Triangle b 1 0") + wires)
    press(sim, "space")
    assert [row[1:9] for row in inside("", sim, 2)[:2]] == ["/**\\***/", "\\**/*/  "]


@pytest.mark.parametrize(("scale", "one"), [(1, "G]"), (2, "[GG]"), (3, "[GGGG]")])
def test_targets_in_a_row_can_be_counted(scale, one):
    text = on_p(*[f"Target t{n} {n} 0 BANK=gold" for n in range(4)])
    assert inside(text, scale=scale)[0] == f"|{one * 4}|"


def test_a_plain_wall_is_quieter_than_what_scores_or_kicks():
    layout = board("Square a 0 0 SCORE=0\nSquare b 1 0\nSquare c 2 0 SCORE=0 KICK=5")
    picture = Scene(layout, [FIELD], 2).board_picture()
    assert picture.lines()[1].startswith("|::::[##]!!!!")
    finishes = [picture.rows[1][x][1].split()[1] for x in (1, 5, 9)]
    assert finishes == ["wall", "bright", "bright"]


def test_a_round_wall_is_filled_like_any_other():
    assert inside(on_p("Circle a 0 0 SCORE=0"), scale=3)[1].startswith("|(::::) ")


def test_a_plain_wall_flashes_when_it_is_set_off_but_not_when_it_is_hit():
    text = on_p("Square S 3 0 SCORE=0", "Ball C 3.5 1.3 0 -2")
    sim = run(game(SPACE + text + "KeyConnect key 32 down S"), 0.05)
    assert sim.scoreboard.hits["S"] == 1 and inside("", sim)[0].endswith("::|")
    press(sim, "space")
    assert inside("", sim)[0].endswith("**|")


@pytest.mark.parametrize(("scale", "size"), [(1, 1), (2, 2), (3, 6)])
@pytest.mark.parametrize("at", [0.25, 7.4, 12.62, 19.75])
def test_a_ball_is_half_an_l_across_and_alone_has_its_finish(scale, size, at):
    sim = game(f"LeftFlipper L 3 9\nCircle C 9 3\nBall B {at} {at} 0 0")
    scene = Scene(sim.board, [FIELD], scale)
    rows = scene.game_picture(sim).rows
    ball = [(x, y) for x, y in scene.spots(FIELD) if "ball" in rows[y][x][1]]
    assert len(ball) == size and len({x for x, _ in ball}) == scale
    xs, ys = zip(*map(scene.middle, ball), strict=True)
    assert sum(xs) / size == pytest.approx(at, abs=0.251 / scale)
    assert sum(ys) / size == pytest.approx(at, abs=0.501 / scale)
