"""The shipped boards load cleanly, and play as their comments promise."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from bot import Game, Idler, Timer
from game_helpers import assert_sound, run
from shipped_boards import BOARDS, PLAYABLE, TABLES, board, lines
from shots import (
    LAUNCH_MOMENTS,
    LEFT,
    RIGHT,
    WAITS,
    can_be_cradled,
    cradles,
    edited,
    launched,
    play,
    shoot,
    wait,
)

from gizmoball.board.items import WALLS, KeyMove
from gizmoball.board.kinds import Transporter
from gizmoball.boardfile.locate import Source, load, shipped
from gizmoball.boardfile.reader import read_text
from gizmoball.game.simulation import Simulation
from gizmoball.play.scores import Entry, Scores

# Released versions of the game wrote scores.json here. It has a score for each shipped
# board, and one for old-classic.txt, which is `classic` as an earlier release had it.
STORED = Path(__file__).with_name("stored")


def wired_to(name, source):
    return [
        board(name).find(link.target)
        for link in board(name).links_of(source)
        if link.source == source
    ]


# Every board


def test_the_boards_are_shipped():
    assert {path.stem for path in shipped()} >= set(BOARDS)


@pytest.mark.parametrize("path", shipped(), ids=lambda path: path.stem)
def test_a_board_loads_with_no_warning(path):
    assert load(Source(str(path)), skip_bad_lines=False).reports == ()


@pytest.mark.parametrize("name", BOARDS)
def test_the_first_line_is_a_description_that_fits_the_menu(name):
    assert lines(name)[0] == f"# {board(name).description}"
    assert 10 < len(lines(name)[0]) <= 58


def test_the_tutorial_is_ten_lines_at_most():
    assert len(lines("tutorial")) <= 10


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_still_has_the_high_scores_that_a_release_stored_for_it(name):
    stored = Scores(STORED / "scores.json")
    assert stored.table(board(name)) == [(name[:3].upper(), 1200)]


def test_scores_from_before_a_table_was_rebuilt_show_with_its_old_file(tmp_path):
    path = Path(shutil.copy(STORED / "scores.json", tmp_path))
    table = Scores(path).add(board("classic"), Entry("BOB", 50))
    assert table == [("CLA", 1200), ("BOB", 50)]
    old = load(Source(str(STORED / "old-classic.txt")), skip_bad_lines=False).board
    assert Scores(path).table(old) == [("OLD", 900)]


# The boards that are played. In test_balance.py, bots play whole games of them.


@pytest.mark.parametrize("name", TABLES)
def test_z_and_m_flip_while_held_and_space_launches(name):
    for key, role in (90, "left flipper"), (77, "right flipper"):
        flippers = [gizmo for gizmo in board(name).gizmos if gizmo.role == role]
        assert wired_to(name, KeyMove(key, "down")) == flippers != []
        assert wired_to(name, KeyMove(key, "up")) == flippers
    assert [gizmo.role for gizmo in wired_to(name, KeyMove(32, "down"))] == ["launch"]


class HastyTimer(Timer):
    """It launches at any moment, as the search for the best one is slow."""

    launch_delay = Idler.launch_delay


@pytest.mark.parametrize("name", PLAYABLE)
def test_in_a_short_game_the_flippers_hit_the_ball_and_it_scores(name):
    game = Game(board(name), seed=0, player=HastyTimer, seconds=32)
    assert any(game.sim.scoreboard.hits[flipper] for flipper in game.sim.worlds.bars)
    assert game.sim.scoreboard.score > 0 and not game.stuck
    assert_sound(game.sim)


@pytest.mark.parametrize("name", TABLES)
def test_a_game_with_no_flips_ends(name):
    assert Game(board(name), seed=0, player=Idler, seconds=150).match.over


@pytest.mark.parametrize("name", TABLES)
def test_a_launch_can_be_cradled(name):
    tries = [(moment, key) for moment in LAUNCH_MOMENTS[::10] for key in (LEFT, RIGHT)]
    assert any(can_be_cradled(board(name), moment, key) for moment, key in tries)


def test_the_skill_shot_is_at_the_strength_that_the_board_names():
    def hits_it(speed):
        sim = launched(board("classic"), moment=(speed - 20) / 20)
        return any(e.gizmo == "skill" for events in play(sim, 3) for e in events)

    assert "Launch at 25 " in board("classic").description
    assert board("classic").find("skill").get("SKILL") == "25"
    assert [s for s in (20, 21, 23, 25, 27, 29, 40, 50) if hits_it(s)] == [23, 25, 27]


def test_an_early_shot_runs_round_the_orbit_to_the_top_lanes():
    left = cradles(board("classic"))[0]
    early = [shoot(board("classic"), left, wait) for wait in WAITS if wait < 0.25]
    assert {shot.hit.bank for shot in early} == {"TOP"}


def free_balls(sim):
    return {ball.name: ball.platform for ball in sim.balls if not ball.held_by}


def test_no_gizmo_of_duplex_hides_another():
    cells = [cell for gizmo in board("duplex").gizmos for cell in gizmo.cells()]
    assert len(cells) == len(set(cells))


def test_the_cellar_is_on_the_ground_and_under_the_loft():
    loft = set(board("duplex").platform("loft").cells())
    cellar = [gizmo for gizmo in board("duplex").gizmos if gizmo.bank == "CELLAR"]
    assert {(g.platform, (g.x, g.y) in loft) for g in cellar} == {(WALLS, True)}


def test_the_key_bank_puts_a_ball_on_each_floor():
    last_target = "Delete key2", "Delete key3", "Move first_ball 13.5 6"
    sim = Simulation(edited(board("duplex"), *last_target))
    assert free_balls(sim) == {"first_ball": WALLS}
    wait(sim, 1)
    assert free_balls(sim) == {"first_ball": WALLS, "second_ball": "loft"}


def test_a_late_shot_from_either_flipper_takes_the_lift():
    for cradle in cradles(board("duplex"))[:2]:
        assert shoot(board("duplex"), cradle, 1.02).hit.name in ("lift1", "lift2")


def test_a_ball_that_falls_out_of_the_loft_can_be_cradled_on_the_ground():
    sim = Simulation(edited(board("duplex"), "Move first_ball 6.5 6 PLATFORM=loft"))
    sim.key(KeyMove(LEFT, "down"))
    left = cradles(board("duplex"))[0]
    assert any(left.holds(sim.balls[0]) for _ in play(sim, 8))


# The boards that are watched


@pytest.mark.parametrize("seed", range(4))
def test_the_ball_tours_the_tower_in_every_half_minute(seed):
    sim = Simulation(board("tower"), seed)
    everywhere = {platform.name for platform in sim.board.platforms}
    seen = set()
    for _ in range(4):
        seen.clear()
        run(sim, 30, lambda sim: seen.add(sim.balls[0].platform))
        assert seen == everywhere


def test_the_tower_has_three_raised_levels_and_two_platforms_on_one():
    levels = Counter(platform.level for platform in board("tower").platforms)
    assert levels == {0: 1, 1: 1, 2: 2, 3: 1}


def test_the_towers_door_has_several_exits_and_all_are_used():
    exits = wired_to("tower", "door")
    assert [type(each) for each in exits] == [Transporter] * 3
    game = Game(board("tower"), seed=1, seconds=150)
    assert {each.name for each in exits} <= game.gizmos


def test_the_towers_bell_lights_stars_on_another_platform():
    sim = Simulation(board("tower"))
    while not sim.scoreboard.hits["bell"] and sim.time < 30:
        sim.step()
    assert sim.gizmos.named("bell").platform != sim.gizmos.named("star1").platform
    assert sim.scoreboard.lit["star1"] == sim.scoreboard.lit["bell"]


def test_the_machine_repeats_its_chain_in_order():
    chain = ["cannon", "lift", "hoop", "ding", "dang", "dong", "spring", "way_out"]
    events = Counter()
    order = []

    def note(sim):
        for name in chain:
            if sim.scoreboard.hits[name] > events[name]:
                events[name] += 1
                order.append(name)

    run(Simulation(board("machine")), 60, note)
    assert order[: 6 * len(chain)] == 6 * chain


# The bot itself


@pytest.mark.parametrize(
    "trap",
    [
        "Ball b 5 19.75 0 0",
        "Absorber a 0 19 20 20\nBall b 19.75 19.75 0 0",
        "Absorber a 0 19 20 20\nBall b 19.75 10 0 0\nConnect a a",
    ],
    ids=["at rest", "held for ever", "circling out of reach"],
)
def test_the_bot_notices_a_stuck_ball(trap):
    table = read_text(f"LeftFlipper f 8 8\nKeyConnect key 90 down f\n{trap}").board
    assert Game(table, seed=0, seconds=31).stuck
