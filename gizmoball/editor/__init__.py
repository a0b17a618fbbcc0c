"""The editor, in which every change to a board is a typed command.

| Module | Job |
|---|---|
| `document` | The board, its undo history and its file. |
| `commands`, `edits` | Run a typed line. |
| `piped` | Read those lines with no screen. |
| `loop` | On the full screen, call the tool for each key. |
| `placing`, `copying`, `connecting`, `starters` | The tools. Each runs commands. |
| `tools`, `cursor`, `prompts` | What a tool works with. |
| `view`, `field`, `panel`, `preview` | Draw the screen. |
"""
