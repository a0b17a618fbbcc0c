"""The shipped boards load cleanly, and play as their comments promise."""

import json
from collections import Counter
from functools import cache
from string import digits

import pytest
from bot import Aimer, Game, Idler, Masher, Timer, median_score
from shots import WAITS, cradled_share, cradles, launched, play, shots, windows
from tables import run

from gizmoball.board.items import WALLS, KeyMove
from gizmoball.board.kinds import Transporter
from gizmoball.boardfile.locate import SHIPPED, Source, load, shipped
from gizmoball.boardfile.reader import read_text
from gizmoball.play.scores import Entry, Scores
from gizmoball.simulation import Simulation

TABLES = ["classic", "castle", "multiball"]
PLAYABLE = [*TABLES, "tutorial"]
BOARDS = [*PLAYABLE, "tower", "machine"]
# The three tables had other layouts in release 1.0.0, so other keys for their scores.
FIRST_RELEASE_DIGESTS = [
    "5b400463f1e862211f50",
    "c2bd288fb289cb92626d",
    "6b1ad051d77672d7569f",
]


def lines(name):
    return (SHIPPED / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def board(name):
    return load(Source(str(SHIPPED / f"{name}.txt")), skip_bad_lines=False).board


def whole_games(name, player):
    """Scores vary tenfold, so the bots that are compared play many whole games."""
    return [Game(board(name), seed, player) for seed in range(25)]


@cache
def games(name, player=Timer):
    if name in TABLES and player in (Timer, Masher):
        return whole_games(name, player)
    seconds = 150 if name in TABLES else 80
    return [Game(board(name), seed, player, seconds) for seed in range(3)]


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
    players = [Aimer, Timer, Idler] if name in TABLES else [Timer, Idler]
    assert not any(game.stuck for player in players for game in games(name, player))


@pytest.mark.parametrize("name", TABLES)
def test_half_of_all_launches_can_be_cradled(name):
    assert cradled_share(board(name)) >= 0.5


@pytest.mark.parametrize("name", TABLES)
def test_each_bank_on_the_main_floor_has_a_window_of_100_ms(name):
    assert min(windows(board(name)).values()) >= 0.1


@pytest.mark.parametrize("name", TABLES)
def test_timing_scores_at_least_double_what_mashing_does(name):
    assert median_score(games(name)) >= 2 * median_score(games(name, Masher)) > 0


def test_aiming_beats_timing_on_the_table_where_they_are_closest():
    aimed = whole_games("classic", Aimer)
    assert median_score(aimed) > median_score(games("classic"))
    assert all(game.match.over for game in aimed)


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
    def hits_it(speed):
        sim = launched(board("classic"), moment=(speed - 20) / 20)
        return any(e.gizmo == "skill" for events in play(sim, 3) for e in events)

    assert "Launch at 25 " in board("classic").description
    assert board("classic").find("skill").get("SKILL") == "25"
    assert [s for s in (20, 21, 23, 25, 27, 29, 40, 50) if hits_it(s)] == [23, 25, 27]


def test_an_early_shot_runs_round_the_orbit_to_the_top_lanes():
    left = cradles(board("classic"))[0]
    early = shots(board("classic"), left)[: WAITS.index(0.25)]
    assert {shot.hit.bank for shot in early} == {"TOP"}


def test_the_keep_is_earned_and_pays_best():
    def points(game, platform):
        gizmos = [g for g in board("castle").gizmos if g.platform == platform]
        return sum(game.sim.scoreboard.hits[g.name] * g.points for g in gizmos)

    aimed = games("castle", Aimer)
    keep, yard = (sum(points(game, p) for game in aimed) for p in ("keep", WALLS))
    assert keep > yard
    walled = read_text("\n".join(lines("castle")).replace("KIND=target BANK=wall", ""))
    assert not any(points(Game(walled.board, seed), "keep") for seed in range(3))


def test_multiball_is_earned_and_can_be_earned_again():
    assert max(game.most_in_play for game in games("multiball")) == 3
    assert max(game.sim.scoreboard.hits["lift_a"] for game in games("multiball")) > 1
    for game in games("multiball") + games("multiball", Idler):
        assert game.sim.scoreboard.hits["lift_a"] <= game.banks["LOCK"]


@pytest.mark.parametrize("name", TABLES)
def test_scores_from_the_first_release_stay_in_the_file(name, tmp_path):
    old = {digest: [["ADA", 1200]] for digest in FIRST_RELEASE_DIGESTS}
    path = tmp_path / "scores.json"
    path.write_text(json.dumps({"version": 1, "boards": old}))
    assert Scores(path).add(board(name), Entry("BOB", 50)) == [("BOB", 50)]
    stored = json.loads(path.read_text())["boards"]
    assert {digest: stored.pop(digest) for digest in old} == old
    assert list(stored.values()) == [[["BOB", 50]]]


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
    assert sim.gizmo("bell").platform != sim.gizmo("star1").platform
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


def test_a_slope_that_is_a_perfect_spring_cradles_few_launches():
    springy = "\n".join(lines("classic")).replace("BOUNCE=20", "")
    assert cradled_share(read_text(springy).board) < 0.25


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
