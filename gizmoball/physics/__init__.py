"""Balls against shapes and each other. Nothing here knows what a gizmo is.

Start at `World.step`; docs/physics.md says why it works.

    world         the phases of a step
    collision_queue   when balls collide
    collisions    what happens when they do
    contacts      balls that lie, roll and lean
    islands       groups of touching balls: their energy, and sleep
    bars          flippers that turn or stall
    broad_phase   which things are near enough to test
    short_cuts    quicker ways through the easiest steps
    laws, ball, geometry
"""
