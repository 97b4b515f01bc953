import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn import metrics

import course_lib as cl
from tests.strategies import scored, seeded


@seeded
@given(scored())
def test_areas_agree_with_scikit_learn(data):
    assert cl.roc_auc(*data) == pytest.approx(metrics.roc_auc_score(*data))
    assert cl.average_precision(*data) == pytest.approx(metrics.average_precision_score(*data))


def test_a_long_column_with_ties_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=100_000)
    scores = rng.normal(true).round(2)
    assert cl.roc_auc(true, scores) == pytest.approx(metrics.roc_auc_score(true, scores), 1e-12)


def test_the_auc_is_that_of_the_named_class_and_is_never_flipped():
    true, scores = ["enfermo"] * 3 + ["sano"] * 4, [0.9, 0.7, 0.4, 0.5, 0.3, 0.2, 0.1]
    assert cl.roc_auc(true, scores, positive="enfermo") == pytest.approx(11 / 12)
    assert cl.roc_auc(true, scores, positive="sano") == pytest.approx(1 / 12)
    with pytest.raises(ValueError, match="'enfermo', 'sano'"):
        cl.roc_auc(true, scores)


def test_a_constant_score_gets_the_prevalence():
    assert cl.average_precision([1] + [0] * 9, [0.3] * 10) == pytest.approx(0.1)
    assert cl.roc_auc([1] + [0] * 9, [0.3] * 10) == 0.5


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_one_against_the_rest_agrees_with_scikit_learn(average):
    rng = np.random.default_rng(0)
    true, table = rng.choice(3, 60, p=[0.6, 0.3, 0.1]), rng.dirichlet([1, 1, 1], 60)
    names = np.array(["bajo", "medio", "alto"])
    frame = pd.DataFrame(table, columns=names)
    auc = metrics.roc_auc_score(true, table, multi_class="ovr", average=average)
    precision = metrics.average_precision_score(true, table, average=average)
    assert cl.roc_auc(names[true], frame, average=average) == pytest.approx(auc)
    assert cl.average_precision(true, table, average=average) == pytest.approx(precision)


def test_a_class_absent_from_the_truth_is_not_averaged():
    table = [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]]
    assert cl.roc_auc(["a", "c"], table, labels=["a", "b", "c"], average="macro") == 1


@pytest.mark.parametrize(
    ("true", "options", "cause"),
    [
        (["a", "b"], {}, "positive=.*average="),
        (["a", "b"], {"average": "micro"}, "no existe"),
        (["a", "b"], {"average": "macro", "positive": "a"}, "no los dos"),
        (["b", "b"], {"average": "macro"}, "una sola clase, 'b'"),
    ],
)
def test_bad_choices_are_refused(true, options, cause):
    with pytest.raises(ValueError, match=cause):
        cl.roc_auc(true, [[0.5, 0.3, 0.2]] * 2, labels=["a", "b", "c"], **options)
