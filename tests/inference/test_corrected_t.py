from functools import partial

import numpy as np
import pytest
from scipy import stats

import course_lib as cl

A, B = [0.82, 0.79, 0.85, 0.80, 0.84], [0.80, 0.78, 0.80, 0.81, 0.81]
published = partial(cl.corrected_t_test, method="nadeau-bengio")


@pytest.mark.parametrize("options", [{}, {"method": "conservative"}])
def test_the_formula_must_be_asked_for_by_name(options):
    with pytest.raises(ValueError, match=r"cross_evaluate.*nadeau-bengio"):
        cl.corrected_t_test(A, B, n_train=80, n_test=20, **options)


def test_the_correction_shrinks_the_paired_t():
    found = published(A, B, n_train=80, n_test=20)
    t = stats.ttest_rel(A, B).statistic / np.sqrt(1 + 5 * 0.25)
    assert (found.difference, found.statistic) == pytest.approx((0.02, t))
    assert found.pvalue == pytest.approx(2 * stats.t.sf(t, 4))
    assert (found.low, found.high) == pytest.approx(stats.t.interval(0.95, 4, 0.02, 0.02 / t))


def test_equal_scores_are_no_difference():
    found = published(A, A, n_train=80, n_test=20)
    assert found.pvalue == 1
    assert "no varía" in repr(found)


@pytest.mark.parametrize(
    ("a", "b", "n_test", "message"),
    [
        (A, B[1:], 20, "longitudes"),
        ([0.8], [0.7], 20, "una sola partición"),
        ([0.8, np.nan], [0.7, 0.6], 20, "faltan valores"),
        (A, B, 0, "n_test"),
        (A, B, np.inf, "n_test"),
    ],
)
def test_bad_input(a, b, n_test, message):
    with pytest.raises(ValueError, match=message):
        published(a, b, n_train=80, n_test=n_test)


def test_two_splits_with_sizes_given_as_fractions():
    # Diferencias de 0.1 y 0.3: s² = 0.02 y la varianza es 0.02 · (1/2 + 0.2/0.8).
    found = published([0.8, 0.9], [0.7, 0.6], n_train=0.8, n_test=0.2)
    assert found.statistic == pytest.approx(np.sqrt(8 / 3))
    assert found.pvalue == pytest.approx(2 * stats.cauchy.sf(np.sqrt(8 / 3)))
    assert found.notes == ()


def test_rounding_noise_is_not_evidence():
    sizes = {"n_train": 20, "n_test": 10}
    assert published([0.3] * 3, [0.1 + 0.2] * 3, **sizes).pvalue == 1
    constant = published([0.9, 0.8, 0.7], [0.8, 0.7, 0.6], **sizes)
    assert np.isnan([constant.pvalue, constant.low, constant.high]).all()
    assert "no definido" in repr(constant)
