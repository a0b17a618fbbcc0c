"""Print the odds on each wheel, by simulating sensible play of the built-in phrases.

Run it by hand, from the top of the project: python3 -m tests.tools.wheel_odds

The player calls letters in order of their frequency in English, buys a vowel whenever
that is allowed, and knows the phrase once a given share of its letters is showing.
"""

import random
from pathlib import Path
from statistics import mean

import lab07_wheel as wheel

GAMES = 10_000
SHARES_NEEDED = [0.5, 0.7, 0.9]
BY_FREQUENCY = "ETAOINSHRDLCUMWFGYPBVKJXQZ"


def share_showing(game):
    letters = [char for char in wheel.plain(game.phrase) if char in wheel.LETTERS]
    return sum(letter in game.used for letter in letters) / len(letters)


def likeliest(game, letters):
    return min(letters - game.used, key=BY_FREQUENCY.index)


def play(show, wedges, share_needed):
    """Play one game alone. Return the money won, or None if bankrupt, and the spins."""
    game = wheel.new_game(show)
    spins = 0
    while share_showing(game) < share_needed:
        hidden = wheel.hidden_letters(game)
        if hidden & wheel.VOWELS and game.money[1] >= wheel.VOWEL_PRICE:
            wheel.play_letter(game, likeliest(game, wheel.VOWELS))
        elif hidden & wheel.CONSONANTS:
            spins += 1
            wedge = show.rng.choice(wedges)
            if wedge == wheel.BANKRUPT:
                return None, spins
            wheel.play_letter(game, likeliest(game, wheel.CONSONANTS), wedge)
        else:
            break  # Only vowels are hidden and there is no money, so guess now.
    return game.money[1], spins


def odds(name, share_needed, games=GAMES):
    """Return the share of games won, the mean prize of a win, and the mean spins."""
    text = wheel.read_text(Path(wheel.__file__).with_name("phrases.txt"))
    show = wheel.Show(wheel.parse_phrases(text), random.Random(1), wheel=name)
    wedges = wheel.make_wheel(show)
    results = [play(show, wedges, share_needed) for _ in range(games)]
    prizes = [money for money, _ in results if money is not None]
    return len(prizes) / games, mean(prizes), mean(spins for _, spins in results)


def main():
    print("| Wheel | Solves at | Games won | Mean prize | Mean per game | Spins |")
    print("|---|---|---|---|---|---|")
    for name in wheel.WHEELS:
        for share in SHARES_NEEDED:
            won, prize, spins = odds(name, share)
            print(
                f"| {name} | {share:.0%} | {won:.0%} | ${round(prize, -2):,.0f} "
                f"| ${round(won * prize, -2):,.0f} | {spins:.1f} |"
            )


if __name__ == "__main__":
    main()
