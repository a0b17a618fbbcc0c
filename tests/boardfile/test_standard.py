"""Copies for other programs: `save --standard` and `save --base` fit their grammars."""

import re

import pytest
from game_helpers import as_text, board, press, run, scattered, write_text
from hypothesis import given
from hypothesis import strategies as st

from gizmoball.boardfile.locate import shipped
from gizmoball.boardfile.reader import read_file, read_text
from gizmoball.boardfile.standard import BaseCopy, StandardCopy
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation

NAME, INTEGER, FLOAT = "[0-9A-Za-z_]+", "[0-9]+", r"-?[0-9]+\.[0-9]+"
COMMANDS = [
    f"(Square|Circle|Triangle|(Left|Right)Flipper|Transporter) {NAME}( {INTEGER}){{2}}",
    f"Absorber {NAME}( {INTEGER}){{4}}",
    f"Ball {NAME}( {FLOAT}){{4}}",
    f"Platform {NAME}( {INTEGER}){{5}}",
    f"Rotate {NAME}",
    f"Connect {NAME} {NAME}",
    f"KeyConnect key {INTEGER} (down|up) {NAME}",
    f"Gravity {FLOAT}",
    f"Friction {FLOAT} {FLOAT}",
]
GRAMMAR = re.compile(f"({'|'.join(COMMANDS)})( {NAME}={NAME})*\n")


def standard(layout):
    """Return a board as read back from its standard file, and what was changed."""
    before = write_text(layout)
    copy = StandardCopy(layout)
    lines = copy.lines()
    assert [line for line in lines if not GRAMMAR.fullmatch(line)] == []
    assert write_text(layout) == before
    return read_text("".join(lines)).board, copy.changes


def played(layout, seconds):
    """Return how a game goes, in terms that use no names."""
    sim = Simulation(layout, 0)
    press(sim, "space")
    scoreboard = run(sim, seconds).scoreboard
    balls = [(ball.x, ball.y, ball.vx, ball.vy) for ball in sim.balls]
    return balls, list(scoreboard.hits.values()), scoreboard.score


@pytest.mark.parametrize("path", shipped(), ids=lambda path: path.stem)
def test_a_shipped_board_fits_the_grammar_and_plays_the_same(path):
    original = read_file(path).board
    copy, changes = standard(original)
    assert re.fullmatch("Dropped [0-9]+ comments", "".join(changes))
    assert played(copy, 10) == played(original, 10)


@pytest.mark.parametrize(
    ("written", "saved", "change"),
    [
        ("KICK=20.6", {"KICK": "21"}, "Changed KICK=20.6 to 21 on Square s"),
        ("bounce=20.", {"bounce": "20"}, "Changed bounce=20. to 20 on Square s"),
        ("SCORE=+5", {"SCORE": "5"}, "Changed SCORE=+5 to 5 on Square s"),
        ("SCORE=-5", {"SCORE": "0"}, "Changed SCORE=-5 to 0 on Square s"),
        ("KICK=0.7", {}, "Dropped KICK='0.7' from Square s"),
        ("MASS=1.5 A=b", {"A": "b"}, "Dropped MASS='1.5' from Square s"),
        ("my-tag=x", {}, "Dropped my-tag='x' from Square s"),
        ("PLATFORM=p_", {}, "Dropped PLATFORM='p_' from Square s"),
    ],
)
def test_a_property_is_changed_or_dropped_and_we_say_so(written, saved, change):
    text = f"Platform p! 0 0 5 5 1\nSquare s 1 1 {written}"
    copy, changes = standard(read_text(text).board)
    assert (copy.find("s").properties, copy.contents("p_")) == (saved, [])
    assert changes == [change, "Renamed Platform p! to p_"]


@pytest.mark.parametrize(
    "line",
    [
        "Connect s s WIRE=red",
        "KeyConnect key 32 up s WIRE=red",
        "Gravity 9.5 PLANET=earth",
        "Ball b 5.5 5.5 0.0 0.0 MASS=2",
        # On these three, PLATFORM= is an unknown property like any other.
        "Platform p 0 0 5 5 1 PLATFORM=q",
        "Friction 0.5 0.5 PLATFORM=q",
        "Connect s s PLATFORM=q",
    ],
)
def test_a_property_that_fits_is_kept_on_every_sort_of_line(line):
    copy = StandardCopy(board(f"Square s 9 9\n{line}"))
    assert f"{line}\n" in copy.lines()
    assert copy.changes == []


def test_a_property_that_does_not_fit_is_dropped_from_links_and_settings_too():
    text = "Square s 9 9\nConnect s s A=1.5 B=2\nGravity 9.5 C=-1"
    copy = StandardCopy(board(text))
    assert {"Connect s s B=2\n", "Gravity 9.5\n"} <= set(copy.lines())
    assert copy.changes == [
        "Dropped C='-1' from gravity",
        "Dropped A='1.5' from Connect s s",
    ]


def test_names_and_banks_that_were_different_stay_different():
    words = ["\xe9", "\xf1", "_", "\xc9"]
    lines = [f"Target {n}{w} {n} 1 BANK={w}" for n, w in enumerate(words)]
    copy, _ = standard(board("\n".join([*lines, "Circle 0_ 5 5", "Circle 0- 6 6"])))
    assert [g.name for g in copy.gizmos] == ["0_2", "1_", "2_", "3_", "0_", "0_3"]
    assert [g.bank for g in copy.gizmos[:4]] == ["_XC9", "_XD1", "_", "_XC9"]


WORD = st.text("aA_1-.!(\xe9\xdf", min_size=1, max_size=2)
FORMS = [
    "Platform {0} 0 0 9 9 1 {1}={0}",
    "Square {0} {2} 8 {1}=x SCORE=+{2} PLATFORM={1}  # Beside.",
    "Circle {0} {2} 7 KICK=1{2}.0 BOUNCE={1}",
    "Target {0} {2} 6 BANK={1}",
    "Transporter {0} {2} 5 PLATFORM={1}",
    "LeftFlipper {0} {2} 3\nRotate {0}\nKeyConnect key space down {0} X={1}",
    "Plunger {0} 0 19 20 20\nConnect {0} {0}",
    "Ball {0} {2}.3 1 {3} {3} PLATFORM={1} SCORE=-1",
    "Connect {0} {1}",
    "Gravity {3} {0}={1}",
    "# Above.",
]
LINE = st.builds(
    str.format,
    st.sampled_from(FORMS),
    WORD,
    WORD,
    st.integers(0, 7),
    st.floats(-30, 30),
)


@given(st.lists(LINE, min_size=8, max_size=20).map("\n".join))
def test_any_board_fits_the_grammar_and_plays_the_same_unless_a_value_is_rounded(text):
    original = read_text(text).board
    copy, changes = standard(original)
    assert (len(copy.items), len(copy.links)) == (
        len(original.items),
        len(original.links),
    )
    if not any(re.match(r"Changed BOUNCE=.*\.[1-9]", change) for change in changes):
        assert played(copy, 1) == played(original, 1)


# The base format

FLAT = """\
# Every one of our kinds.
Gravity 8 PLANET=moon
Ball my-ball 19.75 12.75 0 0 COLOR=red
Plunger p 19 11 20 13
Target t 3 3 BANK=a
Kicker k 5 5
Triangle slope 7 7 BOUNCE=20 color=blue
Rotate t
Rotate k
Rotate slope
Connect OuterWalls p WIRE=red
KeyConnect key space down p
"""


def test_a_base_copy_has_only_standard_gizmos_and_its_balls_last():
    assert "".join(BaseCopy(board(FLAT)).lines()).splitlines() == [
        "Gravity 8.0",
        "Friction 0.025 0.025",
        "Absorber p 19 11 20 13",
        "Square t 3 3",
        "Circle k 5 5",
        "Triangle slope 7 7",
        "Rotate slope",
        "Connect OuterWalls p",
        "KeyConnect key 32 down p",
        "Ball my_ball 19.5 10.5 0.0 0.0",
    ]


def test_a_base_copy_lists_all_that_was_lost():
    assert BaseCopy(board(FLAT)).changes == [
        "Dropped 1 comment",
        "Renamed Ball my-ball to my_ball",
        "Dropped PLANET= from gravity",
        "Dropped COLOR= from my-ball, slope",
        "Dropped KIND= from p, t",
        "Dropped BANK= from t",
        "Dropped KICK= from k",
        "Dropped BOUNCE= from slope",
        "Dropped WIRE= from Connect OuterWalls p",
        "Changed Plunger to Absorber for p",
        "Changed Target to Square for t",
        "Changed Kicker to Circle for k",
        "Moved Ball my_ball out of Absorber p, to rest at 19.5 10.5",
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Platform attic 0 0 5 5 1", "Platform attic"),
        ("Transporter a 1 1\nTransporter b 2 2", "Transporter a, Transporter b"),
    ],
)
def test_a_board_with_platforms_or_transporters_is_refused_by_name(text, names):
    with pytest.raises(BoardError, match=f"no platforms or transporters.* {names}$"):
        BaseCopy(board(text))


def test_a_base_copy_of_a_board_that_has_only_base_parts_plays_the_same():
    original = board(as_text(*scattered(seed=1, bumpers=150, balls=3)))
    copy = board("".join(BaseCopy(original).lines()))
    assert played(copy, 1) == played(original, 1)
    assert played(copy, 1)[2] > 0


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Absorber a 0 19 20 20\nBall b 3 19.5 0 -40", [(19.5, 18.5)]),
        ("Absorber a 0 19 20 20\nSquare s 19 18\nBall b 3 19.5 0 0", [(19.5, 17.5)]),
        (
            "Absorber a 9 9 10 10\nBall b 9.5 9.5 0 0\nBall c 9.5 9.5 0 0\n"
            "Ball d 9.5 7.4 0 0",
            [(9.5, 8.5), (9.5, 6.5), (9.5, 7.4)],
        ),
        ("Absorber a 0 0 2 1\nBall b 1 .5 0 0", [(2.5, 0.5)]),  # Nowhere is above it.
    ],
)
def test_a_base_copy_starts_no_ball_inside_an_absorber(text, starts):
    copy = board("".join(BaseCopy(board(text)).lines()))
    assert [ball.numbers() for ball in copy.balls] == [(*xy, 0, 0) for xy in starts]


def test_a_base_copy_is_refused_if_a_ball_can_start_nowhere_else():
    with pytest.raises(BoardError, match="no room to start Ball b outside Absorber a"):
        BaseCopy(board("Absorber a 0 0 20 20\nBall b 5 5 0 0"))
