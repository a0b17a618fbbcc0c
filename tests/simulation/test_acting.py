"""Gizmos that act on the game: the later exercises, and their hooks."""

import pytest
from game_helpers import SPACE, assert_sound, board, game, press, run, state, write_text
from pytest import approx

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.kind_table import kind
from gizmoball.board.kinds import Absorber
from gizmoball.board.properties import number_from, one_of
from gizmoball.boardfile.reader import read_text
from gizmoball.boardfile.syntax import key_move
from gizmoball.editor.document import Document
from gizmoball.game.simulation import Simulation
from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder
from gizmoball.render.report import as_data
from gizmoball.render.scene import Scene


class Relay(Gizmo):
    acts = 0

    def act(self, game):
        self.acts += 1
        game.trigger(self.name.upper())


@pytest.fixture(autouse=True)
def kinds(solutions):
    kind(Relay)


def picture(sim, scale=1):
    return Scene(sim.board, sim.board.platforms, scale).game_picture(sim).lines()


def facts(sim):
    return state(sim), picture(sim)


BUSY = """\
Magnet M 9 16
Shuttle S 3 12
Counter C 1 1
Rollover R 5 8 BANK=a
LeftFlipper F 15 2
Connect OuterWalls C
Connect C M
Connect C F
Ball a 5.5 2 0 0
Ball b 12 10 9 0
"""


def test_rewind_winds_them_back_and_play_goes_on_as_before():
    tape, seen = Recorder(Match(board(BUSY), 0)), {}
    for step in range(1, 701):
        tape.step()
        if step % 120 == 100:
            seen[step] = facts(tape.match.simulation)
    assert len({tuple(lines) for _, lines in seen.values()}) == len(seen)
    for step in 580, 460, 340:
        assert tape.rewind()
        assert facts(tape.match.simulation) == seen[step]
    assert facts(run(tape, 3).match.simulation) == seen[700]


def test_a_restart_forgets_all_that_they_did_and_the_board_never_changes():
    layout = board(BUSY)
    saved = write_text(layout)
    first, second = (facts(run(Match(layout, 0), 4).simulation) for _ in range(2))
    assert first == second
    assert write_text(layout) == saved and "Square S 3 12 KIND=shuttle" in saved


# tick, balls_near and push

UNDER = "{} M 5 16\nBall b 5.5 19.75 0 0\nKeyConnect key 32 down M"


def test_a_magnet_lifts_a_sleeping_ball_once_it_is_switched_on():
    sim = game(UNDER.format("Magnet"))
    press(sim, "space")
    assert run(sim, 1).balls[0].asleep
    press(sim, "space")
    assert run(sim, 0.3).balls[0].y < 19


def test_a_ball_wakes_even_if_its_velocity_is_set_by_hand():
    @kind
    class Fan(Gizmo):
        def act(self, game):
            for ball in game.balls_near(self, 4):
                ball.vy -= 10

    sim = run(game(UNDER.format("Fan")), 1)
    assert sim.balls[0].asleep
    press(sim, "space")
    assert run(sim, 0.2).balls[0].y < 19


def test_only_kinds_with_a_tick_are_ticked():
    assert game(BUSY).ticking == ["M", "S"]


def test_balls_near_leaves_out_the_far_the_held_and_those_on_other_platforms():
    sim = game(
        "Square S 5 5\nAbsorber A 4 5 5 6\nPlatform P 0 0 9 9 1\n"
        "Ball edge 7.5 5.5 0 0\n"
        "Ball far 5.5 7.6 0 0\nBall held 4.5 5.5 0 0\nBall up 6.5 5.5 0 0 PLATFORM=P"
    )
    assert [ball.name for ball in sim.game.balls_near(sim.gizmos.named("S"), 2)] == [
        "edge"
    ]


def test_balls_near_is_always_in_file_order():
    balls = "".join(f"Ball b{n} {12 - n} 12 {n * 3} {-n}\n" for n in range(5))
    sim = game("Square S 9 9\nAbsorber A 11 11 13 13\nConnect OuterWalls A\n" + balls)
    lengths = set()
    for _ in range(240):
        sim.step()
        names = [ball.name for ball in sim.game.balls_near(sim.gizmos.named("S"), 30)]
        assert names == sorted(names)
        lengths.add(len(names))
    assert len(lengths) > 1  # Balls have left play, and have come back.


def test_a_push_adds_stops_at_the_speed_limit_and_spares_a_held_ball():
    sim = game("Absorber A 4 5 5 6\nBall free 9 9 1 2\nBall held 4.5 5.5 0 0")
    for ball in sim.balls:
        sim.game.push(ball, 2, -4)
    assert [(ball.vx, ball.vy) for ball in sim.balls] == [(3, -2), (0, 0)]
    sim.game.push(sim.balls[0], 1e30, 0)
    assert sim.balls[0].speed == approx(10_000)


# trigger


def test_a_counter_fires_on_every_third_action():
    sim = game("Counter C 0 0\nRelay R 5 5\nConnect C R\nKeyConnect key 32 down C")
    acts = []
    for _ in range(7):
        press(sim, "space")
        acts.append(run(sim, 0.2).gizmos.named("R").acts)
    assert acts == [0, 0, 1, 1, 1, 2, 2]
    assert picture(sim)[1].startswith("|11 ")


def test_triggers_fired_in_one_step_are_all_obeyed():
    sim = game("Square S 0 0\nRelay R 5 5\nConnect S R")
    for _ in range(3):
        sim.game.trigger("s")
    assert run(sim, 1).gizmos.named("R").acts == 3


def test_a_hit_may_be_counted_by_a_name_in_any_case():
    sim = game("Square s 0 0\nRelay R 5 5\nConnect s R\nBall b 9 9 0 0")
    sim.game.count_hit("S", sim.balls[0])
    assert (run(sim, 0.1).gizmos.named("R").acts, sim.scoreboard.hits["s"]) == (1, 1)


def test_a_ring_of_triggers_does_a_bounded_amount_of_work_in_each_step():
    names = "abc"
    sim = game(
        "".join(f"Relay {name} {x} 0\n" for x, name in enumerate(names))
        + "".join(f"Connect {one} {other}\n" for one in names for other in names)
    )
    sim.game.trigger("a")
    assert [len(sim.step()) for _ in range(50)] == [3] + [9] * 49


# move


def test_a_shuttle_goes_to_and_fro_and_its_picture_goes_with_it():
    sim, rows = game("Shuttle S 1 0\nSquare stop 3 0"), []
    for _ in range(6):
        rows.append(picture(run(sim, 0.5))[1][1:9])
    assert rows == ["    <>[]"] * 2 + ["  <>  []"] + ["<>    []"] * 2 + ["  <>  []"]


@pytest.mark.parametrize(
    ("x", "y", "moves"),
    [
        (6, 5, True),
        (6.0, 5, True),
        (5, 5, True),  # Where it is.
        (3, 3, True),  # The square there is on another platform.
        (1, 5, False),  # The platform's wall.
        (8, 8, False),  # A flipper's box.
        (4, 7, False),  # A ball's centre.
        (5, 7, False),  # A ball's edge.
    ],
)
def test_a_move_is_refused_by_a_wall_a_gizmo_or_a_ball(x, y, moves):
    sim = game(
        "Platform P 2 2 9 9 1\nSquare S 5 5 PLATFORM=P\nSquare under 3 3\n"
        "LeftFlipper F 7 7 PLATFORM=P\nBall b 4.9 7.5 0 0 PLATFORM=P"
    )
    square = sim.gizmos.named("S")
    assert sim.game.move(square, x, y) is moves
    assert (square.x, square.y) == ((x, y) if moves else (5, 5))


def test_two_gizmos_may_take_each_others_cells_but_never_share_one():
    sim = game("Square S 0 0\nCircle C 1 0")
    square, circle = sim.gizmos.named("S"), sim.gizmos.named("C")
    assert sim.game.move(square, 2, 0) and not sim.game.move(circle, 2, 0)
    assert sim.game.move(circle, 0, 0) and sim.game.move(square, 1, 0)
    assert picture(sim)[1].startswith("|()[]  ")


def test_a_moved_gizmo_is_solid_in_its_new_cell_and_drops_what_slept_on_it():
    sim = run(game("Square S 5 10 BOUNCE=0\nBall b 5.5 9.75 0 0"), 1)
    assert sim.balls[0].asleep and sim.game.move(sim.gizmos.named("S"), 5, 15)
    assert run(sim, 2).balls[0].y == approx(14.75)


def test_a_moved_absorber_carries_its_ball_and_a_flipper_stays_raised():
    sim = game(
        SPACE + "Absorber A 0 19 2 20\nBall held 1 19.5 0 0\nLeftFlipper F 5 5\n"
        "Ball free 11.5 5.25 0 0\nKeyConnect key 32 down F"
    )
    press(sim, "space")
    flipper = run(sim, 0.5).gizmos.named("F")
    assert not sim.game.move(
        flipper, 10, 5
    )  # Only the raised bar would touch the ball.
    assert sim.game.move(flipper, 0, 0) and sim.game.move(sim.gizmos.named("A"), 10, 10)
    assert (sim.balls[0].x, sim.balls[0].y) == (11.75, 10.75)
    assert picture(run(sim, 0.5))[1].startswith("|+--- ")


def test_a_drained_ball_is_not_served_into_a_gizmo_that_has_moved_there():
    text = "Absorber d 0 19 20 20 DRAIN=yes\nSquare S 0 0\nBall b 5.5 15.5 0 0"
    tape = run(Recorder(Match(board(text), 0)), 0.75)
    sim = tape.match.simulation
    assert sim.game.move(sim.gizmos.named("S"), 5, 15)
    assert run(tape, 2).match.simulation.balls[0].held_by == "d"
    assert sim.game.move(sim.gizmos.named("S"), 0, 0)
    assert not run(tape, 0.3).match.simulation.balls[0].held_by


CART = "Cart c 8 5 10 7 {}\nAbsorber drain 0 19 20 20 DRAIN=yes\n"


@pytest.fixture
def cart():
    @kind
    class Cart(Absorber):
        def tick(self, game):
            if game.time == 0.5:
                game.move(self, self.x - 3, self.y)


@pytest.mark.parametrize("start", ["6 6 0 20", "6 6 0 0"])
@pytest.mark.parametrize("drains", ["DRAIN=yes", ""])
def test_a_ball_waits_for_an_absorber_that_has_moved_to_its_start(cart, start, drains):
    match = run(Match(board(CART.format(drains) + f"Ball b {start}"), 0), 6)
    sim = match.simulation
    assert (match.lives, sim.balls[0].held_by, sim.scoreboard.hits["c"]) == (
        2,
        "drain",
        0,
    )
    assert sim.game.move(sim.gizmos.named("c"), 12, 5)
    assert not run(match, 1.1).simulation.balls[0].held_by


def test_a_ball_is_not_served_into_what_has_taken_its_launchers_place():
    text = "Absorber d 0 19 20 20 DRAIN=yes\nPlunger P 5 5 6 6\nSquare S 0 0\n"
    match = Match(board(text + "Ball b 5.5 5.5 0 0"), 0)
    sim = match.simulation
    sim.game.remove(sim.gizmos.named("P"))
    assert run(match, 0.5) and sim.game.move(sim.gizmos.named("S"), 5, 5)
    run(match, 4, lambda _: assert_sound(sim))
    assert sim.balls[0].held_by == "d"


def test_a_ball_does_not_arrive_in_what_has_taken_its_exits_place():
    sim = game(SPACE + "Circle out 5 5\nSquare S 0 0\nBall b 9 9 0 0")
    way_out, square, (ball,) = *sim.gizmos.remaining(["out", "S"]), sim.balls
    sim.game.remove(way_out)
    assert sim.game.move(square, 5, 5)
    sim.game.send(ball, way_out)
    assert run(sim, 0.1).balls[0].held_by == "out"
    assert sim.game.move(square, 0, 0) and not run(sim, 0.1).balls[0].held_by


def test_a_ball_that_is_kept_from_a_moved_absorber_starts_in_it_as_saved(cart):
    document = Document(read_text(CART.format("") + "Ball b 9 6 0 0"))
    sim = run(Simulation(document.board), 1)
    assert sim.balls[0].x == 6.75
    document.keep_balls(sim)
    assert Simulation(document.board).balls[0].held_by == "c"


def test_a_rollover_joins_a_bank_of_targets():
    sim = game(SPACE + "Rollover R 5 5 BANK=a\nTarget T 5 8 BANK=a\nBall b 5.5 4 0 4")
    assert (as_data(run(sim, 0.5))["down"], sim.balls[0].vy) == (["R"], 4)
    assert (run(sim, 0.5).scoreboard.score, sim.scoreboard.multiplier) == (200, 2)


def test_a_gizmo_that_blocks_by_direction_still_counts_its_hits():
    @kind
    class Valve(Gizmo):
        def blocks(self, game, ball):
            return ball.vy > 0

    sim = game(SPACE + "Valve V 5 5\nBall a 5.2 4 0 2\nBall b 5.8 4 0 2")
    assert run(sim, 1).scoreboard.hits == {"V": 2}


def test_a_faulty_init_stops_no_board_that_does_without_its_class():
    kind(type("Wobbly", (Gizmo,), {"__init__": lambda self: None}))
    assert game("Square S 5 10 TINT=x").gizmos.named("S").get("TINT") == "x"


@pytest.mark.parametrize(
    ("given", "valid"),
    [("WIND=-2", "-2"), ("WIND=.5", ".5"), ("WAY=Left", "left"), ("OTHER=a", "a")],
)
def test_a_students_rules_take_signs_points_and_capitals(given, valid):
    rules = {"WIND": number_from(-5, 5, "a wind"), "WAY": one_of("Left", "Right")}
    kind(type("Fan", (Gizmo,), {"property_rules": rules}))
    fan = game(f"Fan F 5 10 {given}").gizmos.named("F")
    assert fan.valid_property(given.split("=")[0]) == valid


def test_a_timer_is_wound_back_with_its_gizmo():
    @kind
    class Fuse(Gizmo):
        burnt = 0

        def act(self, game):
            game.after(2, self.burn)

        def burn(self):
            self.burnt += 1

    tape = Recorder(Match(board("Fuse F 0 0\nKeyConnect key 32 down F"), 0))
    tape.move(key_move("space", "down"))
    assert (
        run(tape, 2.5).rewind() and tape.match.simulation.gizmos.named("F").burnt == 0
    )
    assert run(tape, 1).match.simulation.gizmos.named("F").burnt == 1


@pytest.mark.parametrize("cause", ["timer", "key"])
def test_a_ball_that_is_sent_outside_a_hit_still_arrives(cause):
    @kind
    class Lift(Gizmo):
        def catches(self, game, ball):
            return True

        def catch(self, game, ball):
            game.hold(ball, self, self.centre)
            if cause == "timer":
                game.after(0.2, self.act, game)

        def act(self, game):
            for ball in game.held(self):
                game.send(ball, game.linked(self)[0])

    wiring = "Circle top 9 2\nConnect L top\nKeyConnect key 32 down L\n"
    sim = run(game(f"{SPACE}Lift L 5 5\n{wiring}Ball B 4 5.5 5 0"), 1)
    if cause == "key":
        press(sim, "space")
    (ball,) = run(sim, 0.1).balls
    assert (ball.held_by, ball.x, ball.y) == (None, 9.5, 2.5)
