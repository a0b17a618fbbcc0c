"""Balls against shapes and each other. Nothing here knows what a gizmo is.

Start at `World.step`; docs/physics.md says why it works.

    world      the phases of a step
    timeline   when balls meet things
    impacts    what happens when they do
    contacts   lying, rolling and leaning
    sleep      balls that have come to rest
    bars       flippers that turn or stall
    nearby     which things are worth testing
    laws, ball, geometry
"""
