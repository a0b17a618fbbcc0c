"""The editor, in which a board is changed by typed commands, or by keys.

| Module | Job |
|---|---|
| `document` | The board, its undo history and its file. |
| `commands`, `edits` | Run a typed line. |
| `group` | Move, copy, mirror or delete several things as one. |
| `piped` | Read those lines with no screen. |
| `loop` | On the full screen, call the tool for each key. |
| `placing`, `arranging`, `connecting`, `starters` | The tools. |
| `tools`, `cursor`, `prompts` | What a tool works with. |
| `view`, `field`, `panel`, `preview` | Draw the screen. |
"""
