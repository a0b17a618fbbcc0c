"""Play mode.

`match` has the rules of a game and `rewind` records it. `controls` turns a terminal's
keys into a board's, `view` draws the screen, and `loop` joins them.
"""
