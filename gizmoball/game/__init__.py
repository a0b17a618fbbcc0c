"""The parts of a running game. `Simulation`, in simulation.py, puts them together.

The `Layout` knows where the gizmos are, `Custody` where the balls are, and the
`Schedule` what is to happen later. Gizmos reach all three through `Calls`.
"""
