"""Bots play many whole games, to show that the tables are fair and reward skill."""

from functools import cache
from string import digits

import pytest
from bot import TWO_FLOORS, Aimer, Game, Idler, Masher, Timer, median_score
from shipped_boards import PLAYABLE, TABLES, board, lines
from shots import cradled_share, windows

from gizmoball.board.items import WALLS
from gizmoball.boardfile.reader import read_text

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@cache
def whole_games(name, player):
    """Scores vary tenfold, so the bots that are compared play many whole games."""
    return [Game(board(name), seed, player) for seed in range(25)]


@cache
def games(name, player=Timer):
    if name in TABLES and player in (Timer, Masher):
        return whole_games(name, player)
    seconds = 150 if name in TABLES else 80
    return [Game(board(name), seed, player, seconds) for seed in range(3)]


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


@pytest.mark.parametrize("name", ["classic", "duplex"])
def test_aiming_beats_timing_on_the_tables_where_they_are_closest(name):
    aimed = whole_games(name, Aimer)
    assert median_score(aimed) > median_score(games(name))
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


def test_most_aimed_games_of_duplex_reach_two_floors_and_few_mashed_ones_do():
    def share(player):
        played = whole_games("duplex", player)
        return sum(game.two_floors > TWO_FLOORS for game in played) / len(played)

    assert share(Aimer) > 0.5 > share(Masher)


def test_the_second_ball_of_duplex_is_earned_and_can_be_earned_again():
    assert max(game.sim.scoreboard.hits["hatch"] for game in games("duplex")) > 1
    for game in games("duplex") + games("duplex", Idler):
        assert game.sim.scoreboard.hits["hatch"] <= game.banks["KEY"]


def test_a_slope_that_is_a_perfect_spring_cradles_few_launches():
    springy = "\n".join(lines("classic")).replace("BOUNCE=20", "")
    assert cradled_share(read_text(springy).board) < 0.25
