"""The line that says what to aim for."""

import pytest
from tables import SPACE, board, run

from gizmoball.play.aims import aim
from gizmoball.play.match import Match

BANKS = "".join(f"Target L{n} {n} 1 BANK=left\n" for n in range(3)) + "".join(
    f"Target R{n} {10 + n} 1 BANK=right\n" for n in range(4)
)
STILL = "Ball B 9 9 0 0\n"
HELD = "Absorber A 19 19 20 20\nBall H 19.5 19.5 0 0\n"
TWO_HITS = "Ball B 11 2.5 0 -1\n"  # On the seam of R0 and R1.
DOOR = "Platform keep 0 9 3 3 1\nTransporter up 1 10 PLATFORM=keep\nConnect door up\n"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (HELD + "KeyConnect key 16 down A", "Press z to launch"),
        (STILL, ""),
        (STILL + "Square S 1 1\nCircle C 2 2", "Hit () C for 20"),
        (TWO_HITS + "Target T 11 1\nCircle C 2 2", "Hit () C for 20"),
        (BANKS + STILL, "Drop all 3 of LEFT for x2"),
        (BANKS + TWO_HITS, "Drop 2 more of RIGHT for x2"),
        (BANKS + TWO_HITS + "Ball C 13 2.5 0 -1", "Drop all 3 of LEFT for x3"),
        (BANKS + STILL + HELD + "Connect R0 A", "Drop all 4 of RIGHT for multiball"),
        (
            BANKS + STILL + DOOR + "Transporter door 11 0",
            "Break through RIGHT to reach keep",
        ),
        (
            BANKS + TWO_HITS + DOOR + "Transporter door 11 0",
            "Shoot the @@ to reach keep",
        ),
    ],
)
def test_the_aim_is_worked_out_from_the_board(text, advice):
    assert aim(run(Match(board(SPACE + text), 0), 0.5), {16: 90}) == advice
