"""Run one check on a few random cases in the quick tests, and on many in the slow."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def for_random_cases(quick, slow):
    """Give a test so many random generators in the quick run, and more in the slow."""

    def decorate(check):
        @pytest.mark.parametrize(
            "count", [quick, pytest.param(slow, marks=pytest.mark.slow)]
        )
        def test(count):
            seeds = given(st.integers(0, 10**9))
            settings(max_examples=count)(seeds(lambda seed: check(Random(seed))))()

        return test

    return decorate
