"""Pinball players for tuning the shipped boards. Run it by hand:

    .venv/bin/python tests/tools/bot.py [--games N] [BOARD...]

The timer plays as a person might. It guesses where each ball will be a reaction time
from now, knowing nothing of bounces, and taps a flipper's key a little early or late.
It launches at the strength that scores best. The masher launches at any strength, and
taps both keys all the time. The idler only launches.
"""

import argparse
import sys
from collections import Counter
from functools import cache
from math import dist
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from gizmoball.board.events import BANK
from gizmoball.board.items import KeyMove
from gizmoball.board.kinds import METER_SECONDS
from gizmoball.boardfile.locate import load, locate
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.match import Match

LEFT, RIGHT, LAUNCH = 90, 77, 32

# Times are in seconds, and lengths in L.
REACTION, JITTER = 0.25, 0.04
TAP, BETWEEN_TAPS = 0.2, 0.1
MASH_PAUSE = 0, 0.2  # On top of that.
LAUNCH_DELAY = 0.5, 3.5
STEPS_PER_LOOK = 4  # 30 frames a second.
REACH = 1.1  # From the middle of a flipper's box, a ball this near is worth a tap...
TOUCH = 1.5  # ...and one that bounces off the bar comes about this near.
PATIENCE = 30
LONGEST_GAME = 900


class Idler:
    """Presses the keys of one game."""

    def __init__(self, sim, seed):
        self.sim, self.rng = sim, Random(seed)
        self.plan = []  # (time, key move), soonest first.
        self.busy_until = dict.fromkeys([LEFT, RIGHT, LAUNCH], 0)
        self.wired = {
            key: [sim.saved[name] for name in sim.wiring.get(KeyMove(key, "down"), [])]
            for key in self.busy_until
        }

    def look(self):
        if any(self.sim.held(plunger) for plunger in self.wired[LAUNCH]):
            self.tap(LAUNCH, self.launch_delay())
        for key in LEFT, RIGHT:
            self.flip(key)

    def launch_delay(self):
        return self.rng.uniform(*LAUNCH_DELAY)

    def flip(self, key):
        pass

    def near(self, ball, key, reach, ahead=0):
        """Return True if a ball looks set to be at a key's flipper, so far ahead."""
        x = ball.x + ball.vx * ahead
        y = ball.y + ball.vy * ahead + self.sim.laws.gravity * ahead**2 / 2
        return not ball.held_by and any(
            flipper.platform == ball.platform and dist(flipper.centre, (x, y)) < reach
            for flipper in self.wired[key]
        )

    def tap(self, key, delay):
        if self.sim.time >= self.busy_until[key]:
            down = self.sim.time + delay
            self.plan += (down, KeyMove(key, "down")), (down + TAP, KeyMove(key, "up"))
            self.plan.sort()
            self.busy_until[key] = down + TAP + BETWEEN_TAPS

    def press_keys(self):
        while self.plan and self.plan[0][0] <= self.sim.time:
            self.sim.key(self.plan.pop(0)[1])


class Masher(Idler):
    def flip(self, key):
        self.tap(key, self.rng.uniform(*MASH_PAUSE))


class Timer(Idler):
    def launch_delay(self):
        best = best_moment(self.sim.board) - self.sim.time - LAUNCH_DELAY[0]
        wait = LAUNCH_DELAY[0] + best % (2 * METER_SECONDS)
        return self.rng.gauss(wait, JITTER)

    def flip(self, key):
        if any(self.near(ball, key, REACH, REACTION) for ball in self.sim.balls):
            self.tap(key, self.rng.gauss(REACTION, JITTER))


@cache
def best_moment(board):
    """Return when, in the meter's sweep, a launch scores most, give or take a slip."""
    steps = range(0, round(METER_SECONDS * STEPS_PER_SECOND), 3)
    scores = [launch_score(board, step) for step in steps]
    best = max(range(len(steps)), key=lambda n: sum(scores[max(0, n - 2) : n + 3]))
    return steps[best] / STEPS_PER_SECOND


def launch_score(board, step):
    """Return what a launch at some step scores in its first two seconds."""
    sim = Match(board, 0).game
    for now in range(step + 2 * STEPS_PER_SECOND):
        if now == step:
            sim.key(KeyMove(LAUNCH, "down"))
        sim.step()
    return sim.scoreboard.score


class Game:
    """One game, played until it is over or time is up, and what it showed."""

    def __init__(self, board, seed, player=Timer, seconds=LONGEST_GAME):
        self.match = match = Match(board, seed)
        self.sim = sim = match.game
        self.player = player(sim, seed)
        self.gizmos, self.banks = set(), Counter()
        self.most_in_play = 0
        self.stuck = False
        self.last_chance = dict.fromkeys(sim.balls, 0)
        self.at_flipper = set()
        while not match.over and sim.time < seconds:
            if sim.steps % STEPS_PER_LOOK == 0:
                self.player.look()
                self.watch()
            self.player.press_keys()
            for event in match.step():
                self.gizmos.add(event.gizmo)
                if event.kind == BANK:
                    self.banks[sim.saved[event.gizmo].bank] += 1

    def watch(self):
        free = self.match.in_play()
        self.most_in_play = max(self.most_in_play, len(free))
        for ball in self.chances(free):
            self.last_chance[ball] = self.sim.time
        self.stuck |= self.sim.time - min(self.last_chance.values()) > PATIENCE

    def chances(self, free):
        """Return the balls that are not stuck just now.

        On a table, a ball must keep coming back to the flippers, so one that circles
        out of reach is stuck too. Elsewhere, it need only keep moving. A held ball
        may wait, as long as another is in play, and so may one that lies on a
        flipper of the idler's.
        """
        held = [ball for ball in self.sim.balls if ball.held_by and free]
        if not self.player.wired[LEFT]:
            return held + [ball for ball in free if ball.speed > 1]
        before, near = self.at_flipper, self.player.near
        self.at_flipper = {b for b in free for k in (LEFT, RIGHT) if near(b, k, TOUCH)}
        if type(self.player) is Idler:
            held += [ball for ball in self.at_flipper if ball.at_rest]
        return held + list(self.at_flipper - before)


def median_score(games):
    return median(game.sim.scoreboard.score for game in games)


def row(board, count):
    timer, masher, idler = every = [
        [Game(board, seed, player) for seed in range(count)]
        for player in (Timer, Masher, Idler)
    ]
    banks = dict.fromkeys(gizmo.bank for gizmo in board.gizmos if gizmo.bank)
    return [
        " / ".join(f"{median_score(games):,.0f}" for games in every),
        f"{median_score(timer) / median_score(masher):.1f}",
        " / ".join(f"{median(g.sim.time for g in games):.0f}" for games in every),
        ", ".join(f"{b} {sum(b in game.banks for game in timer)}" for b in banks),
        " / ".join(str(sum(game.stuck for game in games)) for games in every),
        " / ".join(str(sum(not g.match.over for g in games)) for games in every),
    ]


def main():
    parser = argparse.ArgumentParser(description="Play boards, and print medians.")
    parser.add_argument("boards", nargs="*", default=["classic", "castle", "multiball"])
    parser.add_argument("--games", type=int, default=100, help="seeds 0 to GAMES - 1")
    arguments = parser.parse_args()
    print(
        "| Table | Score: timer / masher / idler | Timer to masher | Seconds "
        "| Timer's games that clear each bank | Stuck | Endless |"
    )
    print("|---" * 7 + "|")
    for name in arguments.boards:
        board = load(locate(name), skip_bad_lines=False).board
        print("|", " | ".join([name, *row(board, arguments.games)]), "|", flush=True)


if __name__ == "__main__":
    main()
