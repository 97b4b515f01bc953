import numpy as np
import pytest

import course_lib as cl
from course_lib.inference.gaps import Side, gap


def around(value, margin):
    return cl.Interval(value, value - margin, value + margin, "exact")


def test_the_gap_between_two_wilson_intervals_is_newcombes():
    a, b = (Side(cl.proportion_interval(*x, method="wilson")) for x in [(56, 70), (48, 80)])
    found = gap(a, [b])
    assert (found.difference, found.low, found.high) == pytest.approx(
        (0.2, 0.0524, 0.3339), abs=5e-5
    )


def test_several_others_count_by_their_size():
    found = gap(Side(around(0.9, 0.04)), [Side(around(0.8, 0.04)), Side(around(0.4, 0.12))], [3, 1])
    assert found.value_b == pytest.approx(0.7)
    assert found.high - found.difference == pytest.approx(np.linalg.norm([0.04, 0.03, 0.03]))


def test_errors_that_always_go_opposite_ways_add_up():
    parts = np.array([1.0, -2.0, 1.0])
    found = gap(Side(around(0.9, 0.03), parts), [Side(around(0.8, 0.04), -parts)])
    assert (found.low, found.high) == pytest.approx((0.03, 0.17))
    assert "grupos en común" in repr(found)
