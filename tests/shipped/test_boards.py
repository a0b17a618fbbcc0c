"""The shipped boards load cleanly, and play as their comments promise."""

from collections import Counter
from functools import cache
from string import digits

import pytest
from bot import Game, Idler, Masher, Timer, launch_score, median_score
from tables import run

from gizmoball.board.items import WALLS, KeyMove
from gizmoball.board.kinds import Transporter
from gizmoball.boardfile.locate import SHIPPED, Source, blurb, load, shipped
from gizmoball.boardfile.reader import read_text
from gizmoball.simulation import Simulation

TABLES = ["classic", "castle", "multiball"]
PLAYABLE = [*TABLES, "tutorial"]
BOARDS = [*PLAYABLE, "tower", "machine"]


def lines(name):
    return (SHIPPED / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def board(name):
    return load(Source(str(SHIPPED / f"{name}.txt")), skip_bad_lines=False).board


@cache
def games(name, player=Timer):
    seconds = 150 if name in TABLES else 80
    return [Game(board(name), seed, player, seconds) for seed in range(6)]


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
    assert lines(name)[0] == f"# {blurb(board(name))}"
    assert 10 < len(lines(name)[0]) <= 58


def test_the_tutorial_is_ten_lines_at_most():
    assert len(lines("tutorial")) <= 10


# The boards that are played


@pytest.mark.parametrize("name", TABLES)
def test_z_and_m_flip_while_held_and_space_launches(name):
    for key, role in (90, "left flipper"), (77, "right flipper"):
        flippers = [gizmo for gizmo in board(name).gizmos if gizmo.role == role]
        assert wired_to(name, KeyMove(key, "down")) == flippers != []
        assert wired_to(name, KeyMove(key, "up")) == flippers
    assert [gizmo.role for gizmo in wired_to(name, KeyMove(32, "down"))] == ["launch"]


@pytest.mark.parametrize("name", PLAYABLE)
def test_flipping_scores_at_least_double(name):
    assert median_score(games(name)) >= 2 * median_score(games(name, Idler)) > 0


@pytest.mark.parametrize("name", PLAYABLE)
def test_no_ball_stays_stuck(name):
    assert not any(game.stuck for game in games(name) + games(name, Idler))


@pytest.mark.parametrize("name", TABLES)
def test_timing_scores_at_least_double_what_mashing_does(name):
    assert median_score(games(name)) >= 2 * median_score(games(name, Masher)) > 0


@pytest.mark.parametrize("name", TABLES)
def test_every_bank_is_cleared_and_every_feature_that_scores_is_hit(name):
    cleared = {bank for game in games(name) for bank in game.banks}
    hit = {each.rstrip(digits) for game in games(name) for each in game.gizmos}
    for gizmo in board(name).gizmos:
        assert not gizmo.bank or gizmo.bank in cleared
        assert not gizmo.points or gizmo.name.rstrip(digits) in hit


@pytest.mark.parametrize("name", TABLES)
def test_a_player_who_never_flips_loses_three_balls(name):
    assert {game.match.lives for game in games(name, Idler)} == {0}


def test_the_skill_shot_is_at_the_strength_that_the_board_names():
    assert "Launch at 25 " in blurb(board("classic"))
    scores = {20 + n: launch_score(board("classic"), step=6 * n) for n in range(12)}
    assert [speed for speed in scores if scores[speed] >= 1000] == [24, 25, 26]


def test_the_keep_is_earned_and_pays_best():
    def points(game, platform):
        gizmos = [g for g in board("castle").gizmos if g.platform == platform]
        return sum(game.sim.scoreboard.hits[g.name] * g.points for g in gizmos)

    keep, yard = (sum(points(g, p) for g in games("castle")) for p in ("keep", WALLS))
    assert keep > yard
    walled = read_text("\n".join(lines("castle")).replace("KIND=target BANK=wall", ""))
    assert not any(points(Game(walled.board, seed), "keep") for seed in range(3))


def test_multiball_is_earned_and_can_be_earned_again():
    assert max(game.most_in_play for game in games("multiball")) == 3
    assert max(game.sim.scoreboard.hits["lift_a"] for game in games("multiball")) > 1
    for game in games("multiball") + games("multiball", Idler):
        assert game.sim.scoreboard.hits["lift_a"] <= game.banks["LOCK"]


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
    assert sim.saved["bell"].platform != sim.saved["star1"].platform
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
