"""Targets, banks, the multiplier, kickers, the plunger, and how they are saved."""

from pathlib import Path

import pytest
from game_helpers import SPACE, assert_sound, board, game, press, run, write_text
from pytest import approx

from gizmoball.boardfile.reader import read_text
from gizmoball.render.report import as_data, portrait

# Ball a1 hits A at 0.25 s, and b2 hits B at 0.75 s. Neither is back for a long while.
PAIR = SPACE + (
    "Target A 2 15 BANK=left\nTarget B 6 15 BANK=Left\nLeftFlipper F 12 2\n"
    "Ball a1 2.5 14.25 0 2\nBall b2 6.5 13.25 0 2\n"
)


def small(name):
    return (Path(__file__).parent / "boards" / f"{name}.txt").read_text()


def facts(sim):
    data = as_data(sim)
    return data["down"], data["score"], data["multiplier"]


def test_a_hit_bounces_scores_and_drops_a_target():
    sim = run(game(PAIR + "Connect A F"), 0.5)
    assert facts(sim) == (["A"], 100, 1)
    assert (sim.balls[0].vy, sim.worlds.bars["F"].angle) == (-2, 0)


def test_the_last_of_a_bank_runs_each_connection_once_and_then_all_stand():
    sim = run(game(PAIR + "Connect A F\nConnect B F"), 1.7)
    assert (facts(sim), sim.worlds.bars["F"].angle) == ((["A", "B"], 200, 2), 90)
    assert facts(run(sim, 0.1)) == ([], 200, 2)


def test_two_last_targets_hit_at_once_clear_the_bank_once():
    sim = game(PAIR + "Move b2 6.5 14.25\nConnect A F")
    assert (facts(run(sim, 0.5))[2], sim.worlds.bars["F"].angle) == (2, 90)


def test_a_bank_may_span_platforms():
    upstairs = (
        "Platform P 5 5 5 12 1\nMove B 6 15 PLATFORM=P\nMove b2 6.5 13 PLATFORM=P"
    )
    assert facts(run(game(PAIR + upstairs), 1))[2] == 2


def test_a_ball_passes_over_a_dropped_target_without_scoring():
    sim = run(game(PAIR + "Delete b2\nBall c 0.5 15.5 1 0"), 4, assert_sound)
    assert (facts(sim), sim.balls[1].x) == ((["A"], 100, 1), approx(4.5))


def test_a_target_stands_only_when_no_ball_is_on_it():
    sim = game(PAIR + "Ball c 0.75 15.5 1 0")  # It is on A from 1 s to 2.5 s.
    assert facts(run(sim, 2.4, assert_sound))[0] == ["A"]
    assert facts(run(sim, 0.2, assert_sound))[0] == []


def test_a_targets_own_action_stands_it_up():
    sim = run(game(PAIR + "KeyConnect key 32 down A"), 0.5)
    press(sim, "space")
    assert facts(run(sim, 0.5)) == (["B"], 200, 1)


def test_a_target_with_no_bank_is_one_by_itself_and_multiplies_nothing():
    sim = game(PAIR.replace(" BANK=left", "") + "Delete B\nConnect A F")
    assert (facts(run(sim, 0.5)), sim.worlds.bars["F"].angle) == ((["A"], 100, 1), 90)
    assert facts(run(sim, 1))[0] == []


def test_the_multiplier_multiplies_later_points_and_stops_at_five():
    sim = game(SPACE + "Target T 5 19 BANK=x SCORE=1\nBall b 5.5 18 0 20")
    assert facts(run(sim, 12))[1:] == (1 + 2 + 3 + 4 + 5 + 5 + 5, 5)


@pytest.mark.parametrize("kind", ["Square", "Circle", "Triangle"])
@pytest.mark.parametrize(("speed", "leaves"), [(2, 30), (40, 40)])
def test_a_kicker_sends_a_ball_off_at_no_less_than_its_speed(kind, speed, leaves):
    sim = game(SPACE + f"{kind} K 5 15 KICK=30\nBall b 5.5 14.7 0 {speed}")
    assert run(sim, 0.1).balls[0].vy == approx(-leaves)


def test_a_kick_is_measured_straight_out_and_keeps_the_speed_along():
    (ball,) = run(game(SPACE + "Square K 5 15 KICK=30\nBall b 5.2 14.7 3 2"), 0.1).balls
    assert (ball.vx, ball.vy) == approx((3, -30))


@pytest.mark.parametrize("kind", ["Square", "Circle", "Triangle"])
@pytest.mark.parametrize(
    ("setting", "leaves"),
    [
        ("", 10),
        ("BOUNCE=100", 10),
        ("bounce=20", 2),
        ("BOUNCE=12.5", 1.25),
        ("BOUNCE=0", 0),
        ("BOUNCE=0 KICK=7", 7),
    ],
)
def test_a_soft_bumper_returns_a_percentage_of_the_speed(kind, setting, leaves):
    sim = game(SPACE + f"{kind} K 5 15 {setting}\nBall b 5.5 14.7 0 10")
    assert run(sim, 0.1).balls[0].vy == approx(-leaves, abs=1e-6)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        *[
            (f"Square c 1 1 BOUNCE={n}", "0 to 100")
            for n in ("101", "-1", "20%", "soft", "nan", "0,5")
        ],
        ("Transporter c 1 1 BOUNCE=5", "can have it: Square, Circle"),
    ],
)
def test_a_bad_bounce_is_a_warning_that_names_the_line(line, words):
    reading = read_text("\n" + line)
    ((number, level, message, _),) = reading.problems
    assert (number, level, words in message) == (2, "warning", True)
    assert reading.board.find("c").restitution == 1


@pytest.mark.parametrize(("wait", "speed"), [(0, 20), (0.75, 35), (1.5, 50), (2.5, 30)])
def test_a_plunger_fires_at_the_speed_that_its_meter_shows(wait, speed):
    sim = game("Plunger P 19 18 20 20\nBall b 19.5 19 0 0\nKeyConnect key 32 down P")
    press(run(sim, wait), "space")
    assert sim.balls[0].vy == approx(-speed)


@pytest.mark.parametrize(
    ("short", "standard"),
    [
        ("Target t 3 4 BANK=a", "Square t 3 4 KIND=target BANK=a"),
        ("Plunger p 1 1 2 5", "Absorber p 1 1 2 5 KIND=plunger"),
        ("Kicker k 3 4", "Circle k 3 4 KICK=20"),
        ("kicker k 3 4 KICK=7.5", "Circle k 3 4 KICK=7.5"),
    ],
)
def test_a_new_kind_is_saved_as_a_standard_one(short, standard):
    assert board(short).items == board(standard).items
    assert write_text(board(short)).splitlines()[-1] == standard


@pytest.mark.parametrize("line", ["Square s 3 4 KIND=ufo", "Circle s 3 4 KIND=target"])
def test_an_unknown_kind_is_kept_and_the_standard_gizmo_plays(line):
    file = read_text(line)
    assert file.board.find("s").kind == line.split()[0]
    assert line in write_text(file.board)
    assert [each[1::2] for each in file.problems] == [("warning", "ignored-kind")]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        *[
            (f"Circle c 1 1 KICK={n}", "1 to 200")
            for n in (0.5, 201, "hard", "nan", -3)
        ],
        ("Transporter c 1 1 KICK=5", "can have it: Square, Circle"),
        ("Square c 1 1 BANK=left", "can have it: Target"),
        ("Target c 1 1 BANK=a,b", "letters, digits"),
        ("Target c 1 1 SKILL=yes", "from 20 to 50"),
        ("Square c 1 1 SKILL=25", "can have it: Target"),
    ],
)
def test_a_bad_kick_or_bank_is_a_warning_that_names_the_line(line, words):
    reading = read_text("\n" + line)
    ((number, level, message, _),) = reading.problems
    assert (number, level, words in message) == (2, "warning", True)
    assert (reading.board.find("c").kick, reading.board.find("c").bank) == (0, "")


def test_each_part_has_a_look_and_is_in_the_legend():
    lines = portrait(
        board(
            "Square a 0 0 BANK=left KIND=target\nTarget b 1 0\nKicker c 2 0\n"
            "Square d 3 0 KICK=5\nPlunger e 4 0 5 1\nCircle f 5 0 KICK=9\n"
            "Target g 6 0 KICK=5\nTarget h 7 0 SKILL=25\nAbsorber i 8 0 9 1 DRAIN=yes\n"
            "Triangle j 9 0 KICK=5\nRotate j"
        )
    )
    assert lines[1].startswith("|L]T]{}!!~~{}T]$]vv\\!  ")
    assert lines[23:-1] == [
        "Oo   Ball",
        "vv   Drain",
        "!!   Kick square",
        "L]   Target LEFT",
        "T]   Target",
        "{}   Kicker",
        "$]   Skill shot",
        "\\!   Kick triangle",
        "~~   Plunger",
    ]


def test_a_circle_is_a_kicker_while_it_has_a_valid_kick():
    layout = read_text(
        "Circle a 0 0 SCORE=1 KICK=5\nKicker b 1 0 KICK=0\nCircle c 2 0 KIND=kicker"
    ).board
    assert [gizmo.kind for gizmo in layout.gizmos] == ["Kicker", "Circle", "Circle"]
    assert "Circle a 0 0 SCORE=1 KICK=5\n" in write_text(layout)


def test_a_target_that_waits_to_rise_keeps_one_timer_however_often_it_is_raised():
    # With this friction the ball comes to lie on the dropped target, and stays there.
    sim = run(game(small("target-timers") + "Friction 1 0\nMove lie 5.5 17"), 20)
    assert sim.scoreboard.hits["k"] > 50 and facts(sim)[0] == ["t"]
    assert sum(map(len, sim.schedule.timers.values())) == 1


def test_the_timer_of_an_earlier_drop_does_not_raise_a_target():
    sim = run(game(small("target-stale-timer")), 0.5)
    press(sim, "r")
    run(sim, 0.35)
    for _ in range(9):
        assert facts(run(sim, 0.1))[0] == ["t"]
    assert facts(run(sim, 0.1))[0] == []


def test_a_target_that_two_balls_hit_at_once_pays_once():
    sim = run(game(small("target-twice")), 0.5)
    assert (facts(sim), sim.scoreboard.hits) == ((["t"], 100, 2), {"t": 1})


def test_a_square_that_two_balls_hit_at_once_pays_twice():
    text = small("target-twice").replace("Target t 5 5 BANK=a", "Square t 5 5")
    assert run(game(text), 0.5).scoreboard.hits == {"t": 2}


def test_a_target_that_is_still_down_from_one_clear_counts_for_no_second():
    # The bank is cleared at 0.75 s. B is then raised by hand, and c drops it again.
    sim = run(game(PAIR + "KeyConnect key 32 down B\nBall c 8.25 15.5 -1 0"), 0.9)
    press(sim, "space")
    assert facts(run(sim, 0.5)) == (["A", "B"], 400, 2)


def test_a_target_that_is_waiting_to_rise_counts_for_no_clear():
    sim = run(game(PAIR + "KeyConnect key 32 down A\nBall c 1.4 15.5 1 0"), 0.5)
    press(sim, "space")  # Ball c is on A, so it stays down for now.
    assert facts(run(sim, 0.4)) == (["A", "B"], 200, 1)


def test_a_shot_too_weak_to_leave_the_plunger_is_held_again():
    sim, launches = game(small("tall-plunger")), 0
    for wait in 5, 4, 1:
        press(sim, "space")
        launches += not sim.balls[0].held_by
        run(sim, wait, assert_sound)
    assert launches == 3


@pytest.mark.parametrize(
    "text", ["Gravity 400", SPACE + "Square lid 5 9", "Square lid 5 9"]
)
def test_any_absorber_holds_a_shot_that_falls_back(text):
    sim = game(
        f"Absorber A 5 10 6 15\nBall b 5.5 12 0 0\nKeyConnect key 32 down A\n{text}"
    )
    press(sim, "space")
    assert run(sim, 0.5, assert_sound).balls[0].held_by == "A"


def test_an_absorber_that_fires_itself_tries_again_when_a_shot_falls_back():
    sim = game("Absorber A 0 19 6 20\nTarget lid 5 18\nConnect A A\nBall b 1 18 0 0")
    assert run(sim, 0.5, assert_sound).balls[0].y < 17


def test_a_nudge_fires_a_plunger_at_full_strength():
    sim = game("Plunger P 19 18 20 20\nBall b 19.5 19 0 0")
    sim.nudge("P")
    assert sim.balls[0].vy == -50
