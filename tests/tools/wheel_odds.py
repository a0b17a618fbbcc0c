"""Print the odds on each wheel, by simulating sensible play of the built-in phrases.

Run it by hand, from the top of the project: python3 -m tests.tools.wheel_odds

The player calls letters in order of their frequency in English, buys a vowel whenever
that is allowed, and knows the phrase once a given share of its letters is showing.
"""

import random
from itertools import cycle, islice
from statistics import mean

import lab07_wheel as wheel

GAMES = 10_000
SHARES_NEEDED = [0.5, 0.7, 0.9]
BY_FREQUENCY = "ETAOINSHRDLCUMWFGYPBVKJXQZ"


def share_showing(phrase, used):
    letters = [char for char in wheel.plain(phrase) if char in wheel.LETTERS]
    return sum(letter in used for letter in letters) / len(letters)


def likeliest(letters, used):
    return min(set(letters) - set(used), key=BY_FREQUENCY.index)


def play(phrase, wedges, share_needed, rng):
    """Play one game alone. Return the money won, or None if bankrupt, and the spins."""
    used = []
    money = spins = 0
    while share_showing(phrase, used) < share_needed:
        if wheel.any_hidden(wheel.VOWELS, phrase, used) and money >= wheel.VOWEL_PRICE:
            money -= wheel.VOWEL_PRICE
            used.append(likeliest(wheel.VOWELS, used))
        elif wheel.any_hidden(wheel.CONSONANTS, phrase, used):
            spins += 1
            wedge = rng.choice(wedges)
            if wedge == wheel.BANKRUPT:
                return None, spins
            letter = likeliest(wheel.CONSONANTS, used)
            used.append(letter)
            money += wedge * wheel.plain(phrase).count(letter)
        else:
            break  # Only vowels are hidden and there is no money, so guess now.
    return money, spins


def odds(name, share_needed, games=GAMES):
    """Return the share of games won, the mean prize of a win, and the mean spins."""
    phrases = islice(cycle(wheel.load_phrases(None, None)), games)
    wedges, rng = wheel.WHEELS[name], random.Random(1)
    results = [play(phrase, wedges, share_needed, rng) for phrase in phrases]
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
