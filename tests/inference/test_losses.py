import numpy as np
import pytest
from scipy import special, stats

import course_lib as cl

LOSSES = [cl.brier_score, cl.log_loss]


def forecast(n, classes=2):
    """Las clases reales y las tablas de probabilidades de un modelo bueno y de otro peor."""
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=n)
    logits = (rng.normal(size=(n, classes)) + lead * np.eye(classes)[y] for lead in (2, 1))
    return y, *(special.softmax(each, axis=1) for each in logits)


@pytest.mark.parametrize("metric", LOSSES)
@pytest.mark.parametrize(("classes", "options"), [(2, {}), (4, {}), (4, {"positive": 2})])
def test_a_large_sample_gets_the_t_interval(metric, classes, options):
    y, table, _ = forecast(3000, classes)
    found = cl.interval(y, table, metric, **options)
    parts = [metric(y[i::100], table[i::100], labels=range(classes), **options) for i in range(100)]
    assert found.value == pytest.approx(metric(y, table, **options))
    assert found.width == pytest.approx(2 * 1.96 * stats.sem(parts), rel=0.25)


@pytest.mark.parametrize(("errors", "n"), [(0, 200), (3, 100), (40, 200)])
def test_the_brier_score_of_hard_predictions_is_near_clopper_pearson(errors, n):
    y = np.arange(n) % 2
    found, exact = (
        cl.interval(y, y ^ (np.arange(n) < errors), cl.brier_score),
        cl.proportion_interval(errors, n),
    )
    assert (found.low, found.high) == pytest.approx((exact.low, exact.high), abs=0.002)


@pytest.mark.parametrize("metric", LOSSES)
def test_copies_of_a_row_in_one_group_add_no_information(metric):
    (y, a, b), rows = forecast(60), np.repeat(np.arange(60), 5)
    copied, plain = cl.interval(y[rows], a[rows], metric, groups=rows), cl.interval(y, a, metric)
    assert copied.width == pytest.approx(plain.width, rel=0.04)
    copied = cl.compare(y[rows], a[rows], b[rows], metric, groups=rows, rng=0)
    assert copied.width == pytest.approx(cl.compare(y, a, b, metric, rng=0).width, rel=0.04)


@pytest.mark.parametrize("n", [400, 5000])
def test_the_permutation_agrees_with_the_paired_t_test(n):
    y, a, _ = forecast(n)
    a = a[:, 1]
    b = np.where(np.random.default_rng(3).random(n) < 0.5, 0.9 * a + 0.05, a**1.2)
    expected = stats.ttest_rel((a - y) ** 2, (b - y) ** 2).pvalue
    found = cl.compare(y, a, b, cl.brier_score, n_resamples=4000, rng=0)
    assert found.pvalue == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("metric", LOSSES)
def test_a_model_beats_a_constant_and_ties_with_itself(metric):
    y, a, _ = forecast(200)
    better = cl.compare(y, a[:, 1], np.full(200, 0.5), metric, rng=0)
    assert better.low < better.difference < better.high < 0
    assert better.at_floor
    assert cl.compare(y, a, a, metric, rng=0).pvalue == 1


def test_an_infinite_loss_has_no_interval_and_says_why():
    y, sure = [0, 1, 1, 0], [0.2, 0, 0.9, 0.4]
    found, versus = cl.interval(y, sure, cl.log_loss), cl.compare(y, sure, [0.5] * 4, cl.log_loss)
    assert np.isnan([found.low, found.high, versus.low, versus.pvalue]).all()
    assert "infinita" in found.notes[0]
    assert versus.notes == found.notes


def test_certainties_that_happened_to_be_right_are_pointed_out():
    found = cl.interval([0, 1, 1, 0], [0.2, 1, 0.9, 0.4], cl.log_loss)
    assert found.low < found.value < found.high < np.inf
    assert "un solo fallo" in found.notes[0]


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        (cl.top_k_accuracy, {"k": 1}, "No hay intervalo"),
        (cl.brier_score, {"method": "bootstrap"}, "Usa 'auto'"),
        (cl.log_loss, {"groups": [0] * 20}, "un solo grupo"),
    ],
)
def test_bad_input(metric, options, message):
    with pytest.raises(ValueError, match=message):
        cl.interval(*forecast(20)[:2], metric, **options)


@pytest.mark.parametrize("metric", [cl.brier_score, cl.log_loss])
def test_with_groups_a_loss_is_about_as_wide_as_the_t_of_their_means(metric):
    rng, groups, ratios = np.random.default_rng(0), np.arange(450) // 30, []
    for _ in range(20):
        chance = 1 / (1 + np.exp(-rng.normal(size=450) - rng.normal(size=15)[groups]))
        y = (rng.random(450) < chance).astype(int)
        means = [metric(y[groups == g], chance[groups == g]) for g in range(15)]
        width = 2 * stats.t.ppf(0.975, 14) * stats.sem(means)
        ratios.append(cl.interval(y, chance, metric, groups=groups).width / width)
    assert 1 < np.mean(ratios) < 1.25


def test_five_groups_cannot_show_a_difference_in_loss():
    y, groups = np.arange(100) % 2, np.arange(100) // 20
    assert not cl.compare(
        y, 0.1 + 0.8 * y, 0.4 + 0.2 * y, cl.brier_score, groups=groups, rng=0
    ).conclusive


def test_naming_the_positive_class_keeps_a_tiny_probability_of_the_rest():
    y, table = [0, 1], np.array([[1e-20, 1], [0.5, 0.5]])
    expected = pytest.approx(-np.log([1e-20, 0.5]).mean())
    assert cl.log_loss(y, table, positive=1) == expected
    assert cl.interval(y, table, cl.log_loss, positive=1).value == expected
