"""Gizmos that ride transporters or leave the game, as in exercises 8 and 9."""

from collections import Counter

import pytest
from game_helpers import SPACE, assert_sound, board, game, press, run, state, write_text
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import WALLS
from gizmoball.board.kind_table import kind
from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder
from gizmoball.render.report import as_data
from gizmoball.render.scene import Scene


class Mine(Gizmo):
    """The first ball to hit it removes it, and everything within 3L."""

    def hit(self, game, ball):
        game.remove(self)
        for other in game.gizmos_near(self, 3):
            game.remove(other)


@pytest.fixture(autouse=True)
def kinds(solutions):
    kind(Mine)


LIFT = """\
Platform attic 10 0 10 10 1
Transporter door 5 15
Transporter top 14 4 PLATFORM=attic
Connect door top
"""


def where(gizmo):
    return gizmo.platform, gizmo.x, gizmo.y


def ride(sim, name="G", transporter="door"):
    return sim.game.transport(sim.gizmos.named(name), sim.gizmos.named(transporter))


def remove(sim, *names):
    for name in names:
        sim.game.remove(sim.gizmos.named(name))
    return sim


def picture(sim, *platforms):
    shown = [sim.board.platform(name) for name in platforms] or sim.board.platforms
    return "\n".join(Scene(sim.board, shown, 1).game_picture(sim).lines())


# gizmos_near


def test_gizmos_near_gives_the_others_on_its_platform_in_file_order():
    sim = game(
        "Square edge 7 5\nSquare S 5 5\nCircle far 7 6\nCircle beside 4 5\n"
        "Platform P 0 0 9 9 1\nSquare above 5 6 PLATFORM=P\nMove edge 3 5"
    )
    near = sim.game.gizmos_near(sim.gizmos.named("S"), 2)
    assert [gizmo.name for gizmo in near] == ["edge", "beside"]
    assert near[0] is sim.gizmos.named("edge")


def test_gizmos_near_follows_those_that_travel_or_are_removed():
    sim = game("Square G 4 15\n" + LIFT + "Square S 14 5 PLATFORM=attic")
    assert ride(sim)

    def names(name):
        return [gizmo.name for gizmo in sim.game.gizmos_near(sim.gizmos.named(name), 2)]

    assert (names("door"), names("S")) == ([], ["G", "top"])
    remove(sim, "top")
    assert (names("S"), names("top")) == (["G"], ["G", "S"])


# transport


@pytest.mark.parametrize(
    ("line", "comes_out"),
    [
        ("Square G 4 15", (15, 4)),
        ("Square G 6 15", (13, 4)),
        ("Square G 5 14", (14, 5)),
        ("Square G 5 16", (14, 3)),
        ("LeftFlipper G 3 14", (15, 3)),
        ("LeftFlipper G 3 15", (15, 4)),
        ("Absorber G 3 16 7 18", (12, 2)),
    ],
)
def test_a_gizmo_comes_out_on_the_opposite_side(line, comes_out):
    sim = game(LIFT + line)
    assert ride(sim) and where(sim.gizmos.named("G")) == ("attic", *comes_out)


SIDES = {(15, 4), (13, 4), (14, 3), (14, 5)}


@pytest.mark.parametrize("free", sorted(SIDES))
def test_or_else_on_any_free_side(free):
    walls = [f"Circle c{x}{y} {x} {y} PLATFORM=attic\n" for x, y in SIDES - {free}]
    sim = game(LIFT + "".join(walls) + "Square G 4 15")
    assert ride(sim) and where(sim.gizmos.named("G")) == ("attic", *free)


@pytest.mark.parametrize(
    "lines",
    [
        "Square G 3 15",
        "Square G 4 14",
        "Platform P 0 12 8 8 1\nSquare G 4 15 PLATFORM=P",
        "Square G 4 15\nDelete top",
        "Square G 4 15\nDelete door\nCircle door 5 15\nConnect door top",
        "Square G 4 15\nMove top 10 0\nSquare S 11 0 PLATFORM=attic\n"
        "Ball ball 10.5 1.5 0 0 PLATFORM=attic",
    ],
    ids=["apart", "corner", "other floor", "no exit", "no transporter", "no room"],
)
def test_a_refused_ride_changes_nothing(lines):
    sim = game(LIFT + lines)

    def everything():
        return where(sim.gizmos.named("G")), state(sim), sim.game.rng.getstate()

    before = everything()
    assert ride(sim) is False
    assert (everything(), sim.take_events()) == (before, [])


def test_the_exit_is_the_one_that_a_ball_would_take():
    text = SPACE + LIFT + "Transporter side 2 2\nConnect door side\n"
    platforms = Counter()
    for seed in range(20):
        rider = game(text + "Square G 4 15", seed)
        (ball,) = run(game(text + "Ball ball 4.5 15.5 9 0", seed), 0.1).balls
        assert ride(rider) and rider.gizmos.named("G").platform == ball.platform
        platforms[ball.platform] += 1
    assert min(platforms[WALLS], platforms["attic"]) >= 5


def test_an_exit_with_no_room_is_passed_over():
    cell = "Platform cell 0 0 1 1 1\nTransporter full 0 0 PLATFORM=cell\n"
    for seed in range(6):
        sim = game(LIFT + cell + "Connect door full\nSquare G 4 15", seed)
        assert ride(sim) and sim.gizmos.named("G").platform == "attic"


def test_it_is_drawn_and_hit_only_on_its_new_platform_and_keeps_its_links():
    sim = game(
        LIFT + "Rover G 4 15\nTarget T 0 0\nConnect G T\n"
        "Ball low 4.5 14.75 0 0\nBall high 15.5 1 0 0 PLATFORM=attic"
    )
    assert ride(sim)
    assert "&&" in picture(sim, "attic") and "&&" not in picture(sim, WALLS)
    events = [event[1:4] for _ in range(59) for event in sim.step()]
    assert events == [("hit", "G", "high"), ("action", "T", "")]
    assert sim.balls[0].y > 17


def test_it_takes_its_balls_along_and_fires_them_there():
    sim = game(
        LIFT + "Absorber G 3 15 5 16\nBall ball 4 15.5 0 0\nKeyConnect key 32 down G"
    )
    (ball,) = sim.balls
    assert ride(sim) and (ball.platform, ball.x, ball.y) == ("attic", 16.75, 4.75)
    press(sim, "space")
    assert run(sim, 0.05, assert_sound).balls[0].y < 3


def test_a_flipper_finishes_its_swing_on_a_platform_with_no_ball():
    sim = game(LIFT + "LeftFlipper G 3 15\nKeyConnect key 32 down G")
    press(sim, "space")
    assert ride(run(sim, 0.03)) and run(sim, 0.2).worlds.bars["G"].angle == 90


# remove


def test_balls_that_lay_on_a_removed_gizmo_fall_and_it_is_not_drawn():
    sim = run(game("Square S 5 10 BOUNCE=0\nBall ball 5.5 9.75 0 0"), 1)
    assert sim.balls[0].asleep
    assert run(remove(sim, "S", "S"), 0.6).balls[0].y > 12
    assert picture(remove(game("Square S 5 10"), "S")) == picture(game(""))


@pytest.mark.parametrize("leave", [ride, lambda sim: remove(sim, "G")])
def test_a_ball_that_was_passing_through_a_gizmo_is_left_behind(leave):
    # The exit is over the entrance's other side, so the absorber keeps its x and y.
    lift = LIFT.replace("10 0 10 10", "0 0 20 20").replace("14 4", "3 15")
    sim = game(SPACE + lift + "Absorber G 4 15 5 16\nBall ball 4.5 15.5 0 0.1")
    assert leave(run(sim, 0.1))
    assert run(sim, 0.1).balls[0].inside == ()


@pytest.mark.parametrize("gravity", [0, 25])
@pytest.mark.parametrize("count", [1, 3, 9])
def test_balls_that_it_held_are_all_let_go_without_overlapping(gravity, count):
    balls = "".join(f"Ball b{n} 5.5 19.5 0 0\n" for n in range(count))
    sim = game(f"Gravity {gravity}\nAbsorber A 5 19 6 20\nSquare S 6 19\n{balls}")
    assert_sound(remove(sim, "A"))
    assert not any(ball.held_by for ball in sim.balls)
    assert (sim.balls[0].x, sim.balls[0].y) == (5.75, 19.75)
    run(sim, 0.3, assert_sound)


def test_balls_with_no_room_on_the_whole_platform_wait_and_are_not_lost():
    balls = "".join(f"Ball b{n} .5 .5 0 0 PLATFORM=P\n" for n in range(6))
    sim = game(f"Platform P 0 0 1 1 1\nAbsorber A 0 0 1 1 PLATFORM=P\n{balls}")
    run(remove(sim, "A"), 0.1, assert_sound)
    assert [ball.held_by for ball in sim.balls] == [None] * 4 + ["A"] * 2


def test_its_connections_timers_and_tick_do_nothing():
    sim = game(
        LIFT + "Bomb B 0 0\nSquare S 1 0\nConnect B S\nRover R 0 5\nLeftFlipper F 0 9\n"
        "KeyConnect key 32 down B\nKeyConnect key 32 down F\nBall ball 5.5 14 0 0"
    )
    press(sim, "space")  # This lights the bomb.
    remove(sim, "B", "R", "F", "top").take_events()
    press(sim, "space")
    sim.game.trigger("B")
    events = [event for _ in range(150) for event in sim.step()]
    assert {event[1:3] for event in events} == {("key", ""), ("hit", "door")}
    assert (sim.gizmos.named("R").x, as_data(sim)["flippers"]) == (0, {})
    assert "S" in [gizmo.name for gizmo in sim.gizmos.on(WALLS)]
    assert not sim.game.move(sim.gizmos.named("R"), 1, 5)


BANK = SPACE + "Target A 5 5 BANK=x\nTarget B 9 5 BANK=x\nBall ball 5.5 4 0 4"


@pytest.mark.parametrize("seconds", [0, 0.5], ids=["before the hit", "after it"])
def test_its_bank_goes_on_without_it(seconds):
    sim = run(remove(run(game(BANK), seconds), "B"), 0.5)
    assert (sim.scoreboard.multiplier, as_data(sim)["down"]) == (2, ["A"])
    assert as_data(run(sim, 1))["down"] == []


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_bank_that_is_wholly_removed_is_not_cleared(order):
    sim = remove(run(game(BANK), 0.5), *order)
    assert run(sim, 0.1).scoreboard.multiplier == 1


def test_a_removed_target_is_not_listed_as_down():
    sim = remove(run(game(BANK), 0.5), "A")
    assert (sim.scoreboard.multiplier, as_data(sim)["down"]) == (1, [])


@pytest.mark.parametrize(
    "other",
    [
        "Square X 7 5",
        "Absorber X 7 5 8 6",
        "Transporter X 7 5\nTransporter Y 15 15\nConnect X Y",
        "Move second 12.5 3.99\nTransporter X 12 5\nTransporter Y 5 7\nConnect X Y",
    ],
    ids=["bumper", "absorber", "entrance", "exit"],
)
def test_no_ball_is_lost_to_a_gizmo_that_is_removed_in_the_step_of_its_hit(other):
    balls = "Ball first 5.5 4 0 7\nBall second 7.5 3.99 0 7\n"
    sim = run(game(f"{SPACE}Mine M 5 5\n{balls}{other}"), 0.5, assert_sound)
    assert len(sim.gizmos.removed) == 2
    assert [ball.speed for ball in sim.balls] == approx([7, 7])


def test_a_drained_ball_comes_back_even_if_its_plunger_has_been_removed():
    text = "Absorber d 0 19 9 20 DRAIN=yes\nPlunger P 5 5 6 6\nBall ball 5.5 5.5 0 0"
    match = Match(board(text), 0)
    remove(match.simulation, "P")
    assert run(match, 12).over


# The exercises

PATROL = LIFT + "Connect top door\nRover R 3 15\nSquare stop 1 15\n"


def test_a_rover_patrols_two_floors():
    sim, stops = game(PATROL), []
    for _ in range(16):
        stops.append(where(run(sim, 0.5).gizmos.named("R"))[:2])
    attic = [("attic", x) for x in (15, 16, 17, 18, 19, 19, 18, 17, 16, 15)]
    assert stops == [(WALLS, 4), *attic, *[(WALLS, x) for x in (4, 3, 2, 2, 3)]]


def test_a_bomb_clears_its_neighbours_and_lights_the_next_bomb():
    sim = game(
        "Bomb A 5 5\nSquare near 6 6\nSquare far 7 5\nBomb B 9 5 REACH=2\n"
        "Connect A B\nKeyConnect key 32 down A"
    )
    press(sim, "space")
    assert [g.name for g in run(sim, 1.5).gizmos.on(WALLS)] == ["far", "B"]
    assert run(sim, 1).gizmos.on(WALLS) == []


def test_a_rewind_or_a_restart_puts_them_back_and_saving_never_sees_a_change():
    layout = board(PATROL + "Bomb B 2 2\nCircle C 3 2\nBall ball 2.5 1.5 0 0")
    saved = write_text(layout)
    tape = run(Recorder(Match(layout, 0)), 0.75)
    early = picture(tape.match.simulation)
    late = picture(run(tape, 1).match.simulation)
    assert tape.match.simulation.gizmos.removed == {"B", "C"}
    assert tape.match.simulation.gizmos.named("R").platform == "attic"
    assert tape.rewind() and picture(tape.match.simulation) == early
    assert picture(run(tape, 1).match.simulation) == late
    assert picture(run(Match(layout, 0), 0.75).simulation) == early
    assert write_text(layout) == saved


CROWDED = """\
Platform P 0 0 5 4 1
Platform Q 0 0 5 4 2
Transporter T 2 1 PLATFORM=P
Transporter U 2 2 PLATFORM=Q
Connect T U
Connect U T
Absorber A 0 1 2 2 PLATFORM=P
LeftFlipper F 3 0 PLATFORM=P
Square S 1 2 PLATFORM=Q
Ball held 1 1.5 0 0 PLATFORM=P
Ball also 1 1.5 0 0 PLATFORM=P
Ball free 2.5 .4 3 0 PLATFORM=P
Ball high 4 1 -9 2 PLATFORM=Q
KeyConnect key 32 down A
KeyConnect key 32 down F
"""


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_whatever_gizmos_do_each_is_on_one_platform_and_no_ball_is_harmed(rng):
    sim, names = game(CROWDED), "TUAFS"
    for _ in range(25):
        name, luck = rng.choice(names), rng.random()
        if luck < 0.05:
            remove(sim, name)
        elif luck < 0.25:
            press(sim, "space")
        elif luck < 0.5:
            sim.game.move(sim.gizmos.named(name), rng.randrange(5), rng.randrange(4))
        else:
            ride(sim, name, rng.choice("TU"))
        assert_sound(run(sim, 0.025))
        standing = sim.gizmos.on("P") + sim.gizmos.on("Q")
        assert sorted([g.name for g in standing] + [*sim.gizmos.removed]) == sorted(
            names
        )
        cells = [(g.platform, cell) for g in standing for cell in g.cells()]
        assert len(cells) == len(set(cells))
