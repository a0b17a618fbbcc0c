"""The running game. `Simulation` is its door, so start reading at `Simulation.step`.

| File | What it holds |
|---|---|
| `simulation` | A step, and what follows a hit or a key. |
| `worlds` | Each platform's physics, and each flipper's bar. |
| `live_gizmos` | The gizmos as they now stand: changed, moved or removed. |
| `live_balls` | The balls, each in play, held in a gizmo, or waiting in an exit. |
| `schedule` | The clock, and the actions, triggers and timers that are waiting. |
| `scoreboard` | The score and the flashes. |
| `for_gizmos` | The `game` that a gizmo's methods are given. |

A hit on a gizmo fires its trigger. That runs the action, `act`, of each gizmo that it
is connected to. A flipper's `act`, in board/kinds.py, calls `game.swing`.

Gizmos and platforms are known by their names, and a platform's name also stands for
its walls. In code, `game` is always the object that a gizmo is given.
"""
