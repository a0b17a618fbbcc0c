"""Answers to the four exercises at the top of lab07_wheel.py.

Each is a dictionary of edits, from a piece of the script to the text that replaces it.
The answer to the lab itself is docs/wheel_basic.py, and labs/ has three more.
"""

NEW_RULE = "    # The rule for a new kind of wedge goes here.\n"
CHARGE = 'player["money"] -= VOWEL_PRICE'
PRIZE = 'player["total"] += player["money"]'

FREE_SPIN = {
    '"easy": [': '"easy": ["FREE SPIN", ',
    NEW_RULE: """\
    if wedge == "FREE SPIN":
        return PLAYING
"""
    + NEW_RULE,
}

DOUBLE = {
    '"hard": [': '"hard": ["DOUBLE", ',
    NEW_RULE: """\
    if wedge == "DOUBLE":
        player["money"] *= 2
        return PLAYING
"""
    + NEW_RULE,
}

# With / in place of //, the money would show as $675.0.
HALF_PRICE = {
    CHARGE: """if count > 0:
        player["money"] -= VOWEL_PRICE
    else:
        player["money"] -= VOWEL_PRICE // 2""",
}

BONUS = {
    PRIZE: """player["money"] += 100 * (len(LETTERS) - len(used))
            player["total"] += player["money"]""",
}
