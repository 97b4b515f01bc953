import numpy as np
import pandas as pd
import pytest

import course_lib as cl

RANKING = [cl.roc_auc, cl.average_precision, cl.threshold_sweep]
PROBABILITY = [cl.brier_score, cl.log_loss, cl.reliability_bins, cl.expected_calibration_error]
TABLE = [[0.8, 0.2], [0.3, 0.7]]


@pytest.mark.parametrize("function", RANKING + PROBABILITY)
@pytest.mark.parametrize(
    ("true", "scores", "cause"),
    [
        (["a", "b"], [0.1, 0.9], "positive=.*'a', 'b'"),
        ([1, 2], [0.1, 0.9], "positive=.*1, 2"),
        ([0, 1], [0.1, np.nan], "faltan valores.*posición 1"),
        ([0, 1], [None, 0.1], "faltan valores.*posición 0"),
        ([0, 1], [0.1, np.inf], "infinitos"),
        ([0, 1], ["no", "sí"], "'no'.*predict_proba"),
        ([0, 1], np.array(["0.1", "0.9"]), "debe contener números"),
        ([0, 1], [0.1], "longitudes"),
        ([0, 1], np.zeros((2, 2, 2)), "una columna o una tabla"),
        (["a", "b"], TABLE, "labels=modelo.classes_"),
        (pd.Series([0, 1]), pd.Series([0.1, 0.9], index=[1, 0]), "distinto orden"),
    ],
)
def test_bad_scores_name_their_cause(function, true, scores, cause):
    with pytest.raises(ValueError, match=cause):
        function(true, scores)


@pytest.mark.parametrize("function", RANKING)
def test_ranking_needs_both_classes(function):
    with pytest.raises(ValueError, match="una sola clase"):
        function([1, 1], [0.2, 0.4])
    with pytest.raises(ValueError, match="una sola clase"):
        function([1, 1], TABLE, labels=[0, 1])
    with pytest.raises(ValueError, match="ningún caso de 1"):
        function([0, 0], TABLE, labels=[0, 1])


@pytest.mark.parametrize("function", PROBABILITY)
@pytest.mark.parametrize("scores", [[-0.1, 0.5], [0.5, 1.1]])
def test_probabilities_lie_between_zero_and_one(function, scores):
    with pytest.raises(ValueError, match="entre 0 y 1"):
        function([0, 1], scores)


def test_a_rounding_error_is_forgiven():
    assert cl.log_loss([0, 1], [-1e-17, 1 + 1e-15]) == 0


def test_rows_of_probabilities_sum_to_one_up_to_rounding():
    assert cl.log_loss([0, 1, 2], [[0.33] * 3] * 3) == pytest.approx(-np.log(0.33))
    with pytest.raises(ValueError, match=r"posición 1 suma 0\.9"):
        cl.log_loss([0, 1], [[0.5, 0.5], [0.5, 0.4]])


def test_unnamed_columns_are_not_matched_to_a_subset_of_numbers():
    with pytest.raises(ValueError, match="No se sabe a qué clase"):
        cl.top_k_accuracy([1, 2], [[0.8, 0.1, 0.1]] * 2, k=1)


def test_labels_must_fit_the_columns():
    with pytest.raises(ValueError, match="3 clases y scores tiene 2"):
        cl.log_loss(["a", "b"], TABLE, labels=["a", "b", "c"])
    with pytest.raises(ValueError, match="distinto orden"):
        cl.log_loss(["a", "b"], pd.DataFrame(TABLE, columns=["b", "a"]), labels=["a", "b"])
    with pytest.raises(ValueError, match="y_true contiene 'c'"):
        cl.log_loss(["a", "c"], pd.DataFrame(TABLE, columns=["a", "b"]))


def test_the_positive_column_is_found_by_name():
    table = pd.DataFrame(TABLE, columns=["sano", "enfermo"])
    assert cl.roc_auc(["sano", "enfermo"], table, positive="enfermo") == 1
    assert cl.roc_auc(["enfermo", "sano"], table, positive="enfermo") == 0


def test_reordered_numeric_columns_keep_their_names():
    assert cl.roc_auc([0, 1], pd.DataFrame(TABLE).iloc[:, ::-1]) == 1


@pytest.mark.parametrize(("header", "labels"), [(["B", "A"], ["a", "b"]), (["1", "0"], [0, 1])])
def test_labels_may_not_contradict_a_header_spelled_otherwise(header, labels):
    with pytest.raises(ValueError, match="distinto orden"):
        cl.log_loss(labels, pd.DataFrame(TABLE, columns=header), labels=labels)
    assert (
        cl.top_k_accuracy(labels, pd.DataFrame(TABLE, columns=header[::-1]), k=1, labels=labels)
        == 1
    )


def test_a_single_column_may_not_be_that_of_another_class():
    scores = pd.DataFrame({"sano": [0.1, 0.9]})
    assert cl.roc_auc(["enfermo", "sano"], scores, positive="sano") == 1
    with pytest.raises(ValueError, match="es la de 'sano'"):
        cl.roc_auc(["enfermo", "sano"], scores, positive="enfermo")


def test_the_column_of_the_other_class_is_pointed_out_with_the_default_positive():
    true = np.arange(200) % 2
    scores = true + np.random.default_rng(0).normal(size=200)
    with pytest.warns(UserWarning, match="parecen las de otra clase"):
        cl.roc_auc(true, -scores)


def test_logits_matter_to_the_auc_and_not_to_the_top_k(recwarn):
    rng = np.random.default_rng(0)
    true, logits = rng.integers(3, size=90), rng.normal(size=(90, 3))
    cl.top_k_accuracy(true, logits, k=2)
    assert not recwarn
    with pytest.warns(UserWarning, match="softmax"):
        cl.roc_auc(true, logits, average="macro")
    assert "softmax" in cl.threshold_sweep(true, logits, positive=2).notes[0]


def test_two_logits_give_the_same_auc_wherever_their_zero_is():
    rng = np.random.default_rng(0)
    true, logits = rng.integers(2, size=90), rng.normal(size=(90, 2))
    assert cl.roc_auc(true, logits + 10) == cl.roc_auc(true, logits[:, 1] - logits[:, 0])
