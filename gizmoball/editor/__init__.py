"""The editor.

A `document` is a board with its history and its file. `commands` obeys typed lines,
with `edits` for those that change the board; they come from `piped` or the `:` prompt.
On a full screen, `loop` gives each key to one of the `tools`, which are in `placing`,
`copying` and `wiring`. They use the `cursor` and `prompts`. `view` draws, with
`field`, `panel` and `preview`.
"""
