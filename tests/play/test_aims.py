"""The line that says which bank to aim for."""

import pytest
from game_helpers import SPACE, game, run

from gizmoball.board.items import WALLS
from gizmoball.play import aims
from gizmoball.play.aims import Advice, bank_advice

BANKS = "".join(f"Target L{n} {n} 1 BANK=left\n" for n in range(3)) + "".join(
    f"Target R{n} {10 + n} 1 BANK=right\n" for n in range(4)
)
STILL = "Ball B 9 9 0 0\n"
HELD = "Absorber A 19 19 20 20\nBall H 19.5 19.5 0 0\n"
TWO_HITS = "Ball B 11 2.5 0 -1\n"  # On the seam of R0 and R1.


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (STILL + "Square S 1 1\nTarget T 2 2", ""),
        (STILL + "Platform P 0 0 5 5 1\nTarget T 2 2 BANK=up PLATFORM=P", ""),
        (STILL + "Target T 2 2 BANK=gold", "Drop GOLD for x2"),
        (BANKS + STILL + "Delete L0", "Drop both of LEFT for x2"),
        (BANKS + STILL, "Drop all 3 of LEFT for x2"),
        (BANKS + TWO_HITS, "Drop 2 more of RIGHT for x2"),
        (BANKS + TWO_HITS + "Ball C 13 2.5 0 -1", "Drop all 3 of LEFT for x3"),
        (BANKS + STILL + HELD + "Connect R0 A", "Drop all 4 of RIGHT for multiball"),
        (BANKS + HELD + "Connect R0 A", "Drop all 4 of RIGHT for x2"),  # The only ball.
    ],
)
def test_the_aim_is_worked_out_from_the_board(text, advice):
    assert bank_advice(run(game(SPACE + text), 0.5), WALLS) == advice


def test_a_bank_that_the_description_names_is_the_only_one_spoken_of():
    sim = game("# Hit the Right, then win\n" + BANKS + STILL)
    assert bank_advice(sim, WALLS) == "Drop all 4 of RIGHT for x2"
    for n in range(4):
        sim.gizmos.named(f"R{n}").down = True
    assert bank_advice(sim, WALLS) == ""


def test_a_description_that_names_no_bank_of_this_floor_changes_nothing():
    upstairs = "Platform P 0 0 5 5 1\nTarget T 2 2 BANK=gold PLATFORM=P\n"
    sim = game("# Be bright, and find the gold\n" + BANKS + STILL + upstairs)
    assert bank_advice(sim, WALLS) == "Drop all 3 of LEFT for x2"


def test_the_line_is_worked_out_four_times_a_second(monkeypatch):
    times, advice = [], Advice()
    monkeypatch.setattr(aims, "bank_advice", lambda g, _: times.append(g.time) or "")
    run(game(SPACE + STILL), 2, lambda sim: advice.line(sim, WALLS))
    assert len(times) == 8


def test_the_line_stays_for_two_seconds_however_the_game_changes():
    sim, advice, lines = game(SPACE + BANKS + TWO_HITS), Advice(), []
    run(sim, 3, lambda sim: lines.append(advice.line(sim, WALLS)))
    assert set(lines[:239]) == {"Drop all 3 of LEFT for x2"}
    assert set(lines[241:]) == {"Drop 2 more of RIGHT for x2"}
