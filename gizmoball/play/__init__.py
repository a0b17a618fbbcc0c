"""Play mode.

`match` has the rules of a game, `controls` turns a terminal's keys into a board's,
`view` draws the screen, and `mode` is the loop that joins them.
"""
