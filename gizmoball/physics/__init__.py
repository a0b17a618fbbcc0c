"""Balls against shapes and each other. Nothing here knows what a gizmo is.

Things touch in two ways, and each has a textbook method:

    A collision   A ball runs into something, and bounces. An event queue plays each
                  collision at its exact moment, so no ball tunnels through anything.
    A contact     A ball lies, rolls or leans on something. Sequential impulses find
                  how hard each pair pushes, so weight is passed down through a pile.

Start at `World.step`. The files are:

    world             the phases of a step
    collision_queue   when balls collide, and when they are jammed
    collisions        what happens when they collide
    contacts          balls that lie, roll and lean
    islands           groups of touching balls: their energy, and sleep
    bars              flippers that turn or stall
    broad_phase       which things are near enough to test
    short_cuts        quicker ways through the easiest steps
    laws, ball, geometry

Each tolerance is a named constant, with a comment on what goes wrong without it. The
manual of Box2D 2.4 (https://box2d.org) describes a full engine built the same way.

One ball, in numbers
--------------------
A step is 1/120 s, and gravity is 25 L/s², so half a step adds 0.1042 L/s. Remember that
y points down. tests/physics/test_worked_example.py checks both tables.

Falling. With the usual friction, `Ball b 5 10 0 12` goes through one step:

    friction's factor        1 - 0.025/120 - 0.025 * 12/120           0.9973
    vy after `accelerate`    12 * 0.9973 + 0.1042                    12.0717
    y after `move`           10 + 12.0717/120                        10.1006
    vy after `move`          12.0717 + 0.1042                        12.1758

Bouncing. With no friction, `Ball b 5 19.7 0 12` starts 0.05L above the floor, which it
touches when its centre is at 19.75:

    vy after `accelerate`    12 + 0.1042                             12.1042
    collision's time, in ms  1000 * 0.05/12.1042                      4.1308
    `gravity_since_middle`   25 * (0.0041308 - 1/240)                -0.0009
    true vy at the floor     12.1042 - 0.0009                        12.1033
    vy of the new path       -12.1033 + 0.0009                      -12.1024
    y after `move`           19.75 - 12.1024 * (1/120 - 0.0041308)   19.6991
    vy after `move`          -12.1024 + 0.1042                      -11.9982

The true velocity bounces, so the energy, vy²/2 - 25y, is -420.5 both before and after.
"""
