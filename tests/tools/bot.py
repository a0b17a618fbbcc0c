"""Pinball players for tuning the shipped boards. Run it by hand:

    .venv/bin/python tests/tools/bot.py [--games N] [BOARD...]

The timer plays as a person might. It guesses where each ball will be a reaction time
from now, knowing nothing of bounces, and taps a flipper's key a little early or late.
It launches at the strength that scores best. The aimer does the same, but cradles a
lone ball that comes down a slope. It knows each shot from a cradle, which `shots.py`
works out, and takes the one that pays best for its risk, with the same delay and
jitter. The masher launches at any strength, and taps both keys all the time. The idler
only launches. All four watch every floor, and have only the two keys for them all.
"""

import argparse
import sys
from collections import Counter
from functools import cache
from math import dist, exp
from operator import mul
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import shots
from shots import LAUNCH, LEFT, RIGHT

from gizmoball.board.events import BANK
from gizmoball.board.items import KeyMove
from gizmoball.board.kinds import METER_SECONDS, Target
from gizmoball.boardfile.locate import load, locate
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.match import Match

TABLES = ["classic", "castle", "multiball", "duplex"]

# Times are in seconds, and lengths in L.
REACTION, JITTER = 0.25, 0.04
TAP, BETWEEN_TAPS = 0.2, 0.1
MASH_PAUSE = 0, 0.2  # On top of that.
LAUNCH_DELAY = 0.5, 3.5
STEPS_PER_LOOK = 4  # 30 frames a second.
REACH = 1.1  # From the middle of a flipper's box, a ball this near is worth a tap...
TOUCH = 1.5  # ...and one that bounces off the bar comes about this near.
FORESIGHT = [n * 0.03 for n in range(15)]  # How far ahead the aimer looks.
THINK = 0.5  # From seeing a ball cradled to letting the flipper fall.
RISK = 200  # The points that the aimer would give up for a safe shot.
PATIENCE = 30
LONGEST_GAME = 900
TWO_FLOORS = 3  # A game has reached two floors after this long with a ball on each.


class Idler:
    """Presses the keys of one game."""

    def __init__(self, sim, seed):
        self.sim, self.rng = sim, Random(seed)
        self.plan = []  # (time, key move), soonest first.
        self.busy_until = dict.fromkeys([LEFT, RIGHT, LAUNCH], 0)
        self.wired = {
            key: [
                sim.gizmos.named(link.target)
                for link in sim.board.links_of(KeyMove(key, "down"))
            ]
            for key in self.busy_until
        }

    def look(self):
        if any(self.sim.game.held(plunger) for plunger in self.wired[LAUNCH]):
            self.tap(LAUNCH, self.launch_delay())
        for key in LEFT, RIGHT:
            self.flip(key)

    def launch_delay(self):
        return self.rng.uniform(*LAUNCH_DELAY)

    def flip(self, key):
        pass

    def guess(self, ball, ahead):
        """Return where a ball will be so far ahead, if it hits nothing."""
        fall = self.sim.laws.gravity * ahead**2 / 2
        return ball.x + ball.vx * ahead, ball.y + ball.vy * ahead + fall

    def near(self, ball, key, reach, ahead=0):
        """Return True if a ball looks set to be at a key's flipper, so far ahead."""
        x, y = self.guess(ball, ahead)
        return not ball.held_by and any(
            flipper.platform == ball.platform and dist(flipper.centre, (x, y)) < reach
            for flipper in self.wired[key]
        )

    def tap(self, key, delay):
        if self.sim.time >= self.busy_until[key]:
            down = self.sim.time + delay
            self.move(key, "down", down)
            self.move(key, "up", down + TAP)
            self.busy_until[key] = down + TAP + BETWEEN_TAPS

    def move(self, key, way, time):
        self.plan.append((time, KeyMove(key, way)))
        self.plan.sort()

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


class Aimer(Timer):
    def __init__(self, sim, seed):
        super().__init__(sim, seed)
        self.holding = set()  # The keys that it holds down, to catch a ball.

    def flip(self, key):
        if self.sim.time < self.busy_until[key]:
            return
        coming = self.coming(key)
        settled = [each for each in coming if any(map(each.holds, self.sim.balls))]
        if key in self.holding and settled:
            self.shoot(settled[0])
        elif coming and key not in self.holding:
            self.holding.add(key)
            self.react(key, "down")
        elif key in self.holding and not coming:
            self.holding.remove(key)
            self.react(key, "up")
        elif not coming:
            super().flip(key)

    def coming(self, key):
        """Return a key's cradles that the ball is heading for, if it is alone."""
        free = [ball for ball in self.sim.balls if not ball.held_by]
        if len(free) != 1:
            return []
        path = [self.guess(free[0], ahead) for ahead in FORESIGHT]
        return [
            cradle
            for cradle in shots.cradles(self.sim.board)
            if (cradle.key, cradle.flipper.platform) == (key, free[0].platform)
            and any(cradle.slope_meets(x, y) for x, y in path)
        ]

    def react(self, key, way):
        self.busy_until[key] = self.sim.time + self.rng.gauss(REACTION, JITTER)
        self.move(key, way, self.busy_until[key])

    def shoot(self, cradle):
        self.holding.remove(cradle.key)
        self.move(cradle.key, "up", self.sim.time + THINK)
        wait = self.rng.gauss(self.best_wait(cradle), JITTER)
        self.tap(cradle.key, THINK + max(wait, shots.WAIT_STEP))

    def best_wait(self, cradle):
        """Return the wait that pays best, given which targets have dropped."""
        first = shots.shots(self.sim.board, cradle)
        behind = shots.shots(shots.without_targets(self.sim.board), cradle)
        pairs = zip(first, behind, strict=True)
        now = [a if self.worth(a.hit) else b for a, b in pairs]
        return best_of(shots.WAITS, [self.worth(s.hit) - RISK * s.risky for s in now])

    def worth(self, gizmo):
        """Return a hit's points. A target counts for more as its bank goes down."""
        if gizmo is None:
            return 0
        if not isinstance(gizmo, Target):
            return gizmo.points
        target = self.sim.gizmos.named(gizmo.name)
        bank = self.sim.game.bank(target)
        standing = sum(not each.down for each in bank)
        return 0 if target.down else target.points * len(bank) / standing


def best_of(moments, scores):
    """Return the moment to aim for, given each one's score and a person's jitter."""

    def expected(aim):
        chances = [exp(-(((each - aim) / JITTER) ** 2) / 2) for each in moments]
        return sum(map(mul, chances, scores)) / sum(chances)

    return max(moments, key=expected)


@cache
def best_moment(board):
    """Return when, in the meter's sweep, a launch scores most."""
    moments = shots.LAUNCH_MOMENTS
    return best_of(moments, [shots.launch_score(board, each) for each in moments])


class Game:
    """One game, played until it is over or time is up, and what it showed."""

    def __init__(self, board, seed, player=Timer, seconds=LONGEST_GAME):
        self.match = match = Match(board, seed)
        self.sim = sim = match.simulation
        self.player = player(sim, seed)
        self.gizmos, self.banks = set(), Counter()
        self.most_in_play = 0
        self.two_floors = 0  # The seconds for which balls were free on two floors.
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
                    self.banks[sim.gizmos.named(event.gizmo).bank] += 1

    def watch(self):
        free = [ball for ball in self.match.in_play() if not ball.held_by]
        self.most_in_play = max(self.most_in_play, len(free))
        if len({ball.platform for ball in free}) > 1:
            self.two_floors += STEPS_PER_LOOK / STEPS_PER_SECOND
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
    aimer, timer, masher, _ = every = [
        [Game(board, seed, player) for seed in range(count)]
        for player in (Aimer, Timer, Masher, Idler)
    ]
    banks = dict.fromkeys(gizmo.bank for gizmo in board.gizmos if gizmo.bank)
    return [
        f"{shots.cradled_share(board):.0%}",
        ", ".join(f"{b} {1000 * s:.0f}" for b, s in shots.windows(board).items()),
        " / ".join(f"{median_score(games):,.0f}" for games in every),
        f"{median_score(aimer) / median_score(timer):.1f}",
        f"{median_score(timer) / median_score(masher):.1f}",
        " / ".join(f"{median(g.sim.time for g in games):.0f}" for games in every),
        " / ".join(f"{max(g.sim.time for g in games):.0f}" for games in every),
        ", ".join(f"{b} {sum(b in game.banks for game in aimer)}" for b in banks),
        " / ".join(str(sum(g.two_floors > TWO_FLOORS for g in gs)) for gs in every),
        " / ".join(f"{median(g.two_floors for g in games):.0f}" for games in every),
        " / ".join(str(sum(game.stuck for game in games)) for games in every),
        " / ".join(str(sum(not g.match.over for g in games)) for games in every),
    ]


def main():
    parser = argparse.ArgumentParser(description="Play boards, and print medians.")
    parser.add_argument("boards", nargs="*", default=TABLES)
    parser.add_argument("--games", type=int, default=100, help="seeds 0 to GAMES - 1")
    arguments = parser.parse_args()
    print(
        "| Table | Launches cradled | Windows, ms "
        "| Score: aimer / timer / masher / idler | Aimer to timer | Timer to masher "
        "| Seconds | Longest | Aimer's games that clear each bank "
        "| Games that reach two floors | Seconds on two floors | Stuck | Endless |"
    )
    print("|---" * 13 + "|")
    for name in arguments.boards:
        board = load(locate(name), skip_bad_lines=False).board
        print("|", " | ".join([name, *row(board, arguments.games)]), "|", flush=True)


if __name__ == "__main__":
    main()
