import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics

import course_lib as cl
from tests.strategies import scored, seeded

TRUE = ["mal", "mal", "ok", "mal", "ok", "ok", "mal", "ok"]
SWEEP = cl.threshold_sweep(TRUE, [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2], positive="mal")


@seeded
@given(scored())
def test_the_roc_curve_agrees_with_scikit_learn(data):
    sweep = cl.threshold_sweep(*data)
    ours = sweep.curve(cl.false_positive_rate), sweep.curve(cl.recall), sweep.thresholds
    np.testing.assert_allclose(ours, metrics.roc_curve(*data, drop_intermediate=False))


@seeded
@given(scored())
def test_a_score_equal_to_the_threshold_is_positive(data):
    true, scores = data
    for positive in (0, 1):
        sweep = cl.threshold_sweep(true, scores, positive=positive)
        for threshold in (-np.inf, 0, 0.5, scores[0], 1, np.inf):
            predicted = np.where(scores >= threshold, positive, 1 - positive)
            assert sweep.at(threshold) == cl.confusion_matrix(true, predicted)


@pytest.mark.parametrize(("miss", "threshold", "cost"), [(5, 0.3, 3 / 8), (1, 0.8, 2 / 8)])
def test_the_cheapest_threshold_is_the_highest_among_ties(miss, threshold, cost):
    best = SWEEP.best(cl.expected_cost, costs={("mal", "ok"): miss, ("ok", "mal"): 1})
    assert (best.threshold, best.value, best.matrix) == (threshold, cost, SWEEP.at(threshold))
    assert "optimista" in repr(best)


def test_the_best_threshold_under_a_constraint():
    best = SWEEP.best(cl.precision, subject_to=lambda cm: cl.recall(cm, positive="mal") >= 0.75)
    assert (best.threshold, best.value) == (0.6, 0.75)
    with pytest.raises(ValueError, match="Ningún umbral"):
        SWEEP.best(cl.recall, subject_to=lambda cm: cl.accuracy(cm) > 0.9)


def test_a_constraint_that_would_mix_the_thresholds_is_read_one_by_one():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=3000)
    sweep = cl.threshold_sweep(true, rng.normal(true))

    def few_alarms(cm):
        return cl.false_positive_rate(cm) <= 0.02 * np.max([cl.recall(cm), 0.5 + 0 * cm.total])

    limits = 0.02 * np.maximum(sweep.curve(cl.recall), 0.5)
    expected = sweep.curve(cl.false_positive_rate) <= limits
    np.testing.assert_array_equal(sweep.curve(few_alarms), expected)


def test_a_constraint_must_be_true_or_false():
    with pytest.raises(ValueError, match="condición"):
        SWEEP.best(cl.precision, subject_to=lambda cm: cl.recall(cm, positive="mal"))


def test_a_curve_may_ask_for_the_other_class():
    np.testing.assert_array_equal(
        SWEEP.curve(cl.recall, positive="ok"), SWEEP.curve(cl.specificity)
    )


def test_other_classes_are_merged():
    sweep = cl.threshold_sweep(list("abc"), [0.1, 0.9, 0.6], positive="b")
    assert sweep.at(0.5) == cl.ConfusionMatrix([[1, 0], [1, 1]], labels=["b", "resto"])


@pytest.mark.parametrize(
    "scores", [[0.9, 0.45678, 0.3], [0.999996, 0.99997, 0.99996], [2000, 1236, 5]]
)
def test_the_printed_threshold_gives_the_printed_value(scores):
    sweep = cl.threshold_sweep([1, 1, 0], scores)
    printed = float(repr(sweep.best(cl.accuracy)).splitlines()[1].split()[-1])
    assert cl.accuracy(sweep.at(printed)) == 1


def test_a_metric_in_plain_python_is_undefined_where_it_divides_by_zero():
    def precision(cm):
        tp, _, fp, _ = cm.counts.ravel().tolist()
        return tp / (tp + fp)

    np.testing.assert_array_equal(SWEEP.curve(precision), SWEEP.curve(cl.precision))
