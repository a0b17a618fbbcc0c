"""The stream of events that comes out of each step."""

from game_helpers import SPACE, game, press


def story(sim, seconds):
    events = [event for _ in range(round(seconds * 120)) for event in sim.step()]
    assert events == sorted(events, key=lambda event: event.time)
    return [" ".join(str(word) for word in event[1:] if word) for event in events]


def test_a_key_a_launch_a_hit_an_action_a_catch_and_an_arrival_come_in_order():
    sim = game(
        SPACE + "Absorber A 5 19 6 20\nBall B 5.5 19.5 0 0\nKeyConnect key 32 down A\n"
        "Transporter In 5 10\nTransporter Out 9 1\nConnect In Out"
    )
    press(sim, "space")
    assert story(sim, 0.2) == [
        "key space down",
        "action A space down",
        "launch A B",
        "hit In B",
        "catch In B",
        "action Out In",
        "arrival Out B",
        "hit OuterWalls B",
    ]


def test_a_quiet_step_has_no_events():
    assert story(game("Square S 5 5\nBall B 5.5 4.75 0 0"), 1) == []
