"""Balls against shapes and each other. Nothing here knows what a gizmo is.

`world` runs a step. In it, `nearby` finds what could meet, `impacts` plays the
bounces in order of time, and `contacts` deals with what is left touching. `laws`
holds the numbers.
"""
