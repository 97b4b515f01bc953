import pickle
from collections import deque
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import config_context
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import average_precision_score, make_scorer
from sklearn.model_selection import (
    GridSearchCV,
    TunedThresholdClassifierCV,
    cross_val_score,
    cross_validate,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import course_lib as cl

X, BENIGN = load_breast_cancer(return_X_y=True)
Y, ILL = np.where(BENIGN, "sano", "enfermo"), 1 - BENIGN
COSTS = {("enfermo", "sano"): 20, ("sano", "enfermo"): 1}
SAME = {
    "roc_auc": cl.roc_auc,
    "average_precision": cl.average_precision,
    "neg_brier_score": cl.brier_score,
    "recall": cl.recall,
    "matthews_corrcoef": cl.mcc,
    "precision": lambda cm: cl.precision(cm),
}


def test_scores_equal_those_of_scikit_learn_with_zeros_and_ones():
    scoring = {name: cl.scorer(metric, positive="enfermo") for name, metric in SAME.items()}
    ours = cross_validate(GaussianNB(), X, Y, scoring=scoring, error_score="raise")
    theirs = cross_validate(GaussianNB(), X, ILL, scoring=list(SAME))
    for name in SAME:
        np.testing.assert_allclose(ours[f"test_{name}"], theirs[f"test_{name}"])


@pytest.mark.parametrize("option", ["positive", "pos_label"])
@pytest.mark.parametrize("positive", ["enfermo", "sano"])
@pytest.mark.parametrize("metric", [cl.roc_auc, cl.average_precision, cl.brier_score])
def test_make_scorer_gets_the_column_of_the_positive_class(metric, positive, option):
    model = GaussianNB().fit(X[:, :2], Y)
    scoring = make_scorer(metric, response_method="predict_proba", **{option: positive})
    expected = metric(Y, model.predict_proba(X[:, :2]), positive=positive, labels=model.classes_)
    assert scoring(model, X[:, :2], Y) == pytest.approx(expected)


@pytest.mark.parametrize(
    "function",
    [
        lambda y, p: cl.roc_auc(y, p, positive="enfermo"),
        lambda y, p: cl.roc_auc(y, 1 - p, positive="enfermo"),
        lambda y, p, pos_label="enfermo": cl.roc_auc(y, p, positive=pos_label),
    ],
)
def test_make_scorer_is_also_right_through_a_function_of_the_user(function):
    scoring = make_scorer(function, response_method="predict_proba")
    assert cross_val_score(GaussianNB(), X, Y, scoring=scoring).mean() == pytest.approx(
        0.987, abs=1e-3
    )


@pytest.mark.parametrize(("y", "ill"), [(BENIGN, 0), (Y, "enfermo"), (2 - ILL, 1)])
def test_a_function_that_recodes_the_classes_keeps_the_column_it_is_given(y, ill):
    def recoded(y, p, pos_label=None):
        return cl.roc_auc(y == pos_label, p)

    scoring = make_scorer(recoded, response_method="predict_proba", pos_label=ill)
    assert scoring(GaussianNB().fit(X, y), X, y) > 0.98


def test_the_other_class_is_refused_if_the_user_has_transformed_it():
    def clipped(y, p):
        return cl.log_loss(y, np.clip(p, 1e-6, 1 - 1e-6), positive="enfermo")

    scoring = make_scorer(clipped, response_method="predict_proba")
    with pytest.raises(ValueError, match=r"las puntuaciones de 'sano'.*cl\.scorer"):
        scoring(GaussianNB().fit(X, Y), X, Y)


@pytest.mark.parametrize("options", [{}, {"positive": 0}])
def test_make_scorer_works_with_zeros_and_ones(options):
    scoring = make_scorer(cl.roc_auc, response_method="predict_proba", **options)
    assert cross_val_score(GaussianNB(), X, BENIGN, scoring=scoring, cv=3).mean() > 0.98


def test_make_scorer_does_not_take_the_column_that_another_metric_asked_for():
    by_proba = partial(make_scorer, response_method="predict_proba")
    scoring = {
        "theirs": by_proba(average_precision_score, pos_label="enfermo"),
        "ours": by_proba(cl.average_precision, positive="enfermo"),
    }
    found = cross_validate(GaussianNB(), X, Y, scoring=scoring, error_score="raise")
    np.testing.assert_allclose(found["test_ours"], found["test_theirs"])


def test_make_scorer_matches_the_columns_by_name_whatever_the_order_of_labels():
    features, codes = load_iris(return_X_y=True)
    order = ["bajo", "medio", "alto"]
    y = np.array(order)[codes]
    ours = make_scorer(cl.roc_auc, response_method="predict_proba", average="macro", labels=order)
    found = [cross_val_score(GaussianNB(), features, y, scoring=s) for s in (ours, "roc_auc_ovr")]
    np.testing.assert_allclose(*found)


@pytest.mark.parametrize("column", [np.array, list, deque, pd.Series, pl.Series, pa.array])
def test_the_column_of_the_other_class_is_pointed_out(column):
    wrong, right = map(column, GaussianNB().fit(X, Y).predict_proba(X).T[::-1])
    y, note = column(Y.tolist()), "parecen las de otra clase"
    with pytest.warns(UserWarning, match=note):
        cl.roc_auc(y, wrong, positive="enfermo")
    for call in (
        lambda s: cl.interval(y, s, cl.roc_auc, positive="enfermo"),
        lambda s: cl.interval(y, s, cl.brier_score, pos_label="enfermo"),
        lambda s: cl.compare_auc(y, right, s, positive="enfermo"),
        lambda s: cl.threshold_sweep(y, s, positive="enfermo"),
        lambda s: cl.threshold_sweep(y, s, positive="enfermo").best(cl.f1),
    ):
        assert note in repr(call(wrong))
        assert note not in repr(call(right))


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_model_that_tunes_itself_accepts_a_metric_of_scores():
    scorings = cl.scorer(cl.roc_auc, positive="enfermo"), "roc_auc"
    ours, theirs = (LogisticRegressionCV(Cs=3, scoring=s).fit(X[:, :2], Y) for s in scorings)
    np.testing.assert_allclose(ours.scores_["sano"], theirs.scores_["sano"])


@pytest.mark.parametrize(
    "scoring",
    [
        cl.scorer(cl.roc_auc, positive="enfermo"),
        cl.scorer(cl.expected_cost, costs=COSTS),
        cl.scorer(cl.brier_score),
        cl.scorer(lambda cm: 1 - cl.g_mean(cm)),
    ],
)
def test_a_search_picks_the_good_model(scoring):
    search = GridSearchCV(GaussianNB(), {"var_smoothing": [1e3, 1e-9]}, scoring=scoring, cv=3)
    assert search.fit(X, Y).best_params_ == {"var_smoothing": 1e-9}


@pytest.mark.parametrize("routing", [False, True])
def test_a_tuned_threshold_is_that_of_the_positive_class(routing):
    scoring = cl.scorer(cl.expected_cost, costs=COSTS, positive="enfermo")
    with config_context(enable_metadata_routing=routing):
        tuned = TunedThresholdClassifierCV(GaussianNB(), scoring=scoring, thresholds=20)
        tuned = pickle.loads(pickle.dumps(tuned.fit(X[:, :2], Y)))
    assert tuned.best_threshold_ < 0.2
    flagged = tuned.predict_proba(X[:, :2])[:, 0] >= tuned.best_threshold_
    np.testing.assert_array_equal(tuned.predict(X[:, :2]) == "enfermo", flagged)


def test_a_threshold_where_the_metric_is_undefined_does_not_win():
    tuned = TunedThresholdClassifierCV(GaussianNB(), scoring=cl.scorer(cl.mcc), thresholds=20)
    assert tuned.fit(X[:, :2], Y).best_score_ > 0.7


def test_a_class_may_be_missing_from_the_training_or_from_the_test_rows():
    features, codes = load_iris(return_X_y=True)
    y = np.array(["c", "a", "b"])[codes]
    partial_model = GaussianNB().fit(features[:100], y[:100])
    assert cl.scorer(cl.top_k_accuracy, k=1)(partial_model, features, y) == pytest.approx(2 / 3)
    model = GaussianNB().fit(features, y)
    assert cl.scorer(cl.specificity, positive="a")(model, features[:50], y[:50]) == 1
    assert cl.scorer(cl.log_loss)(model, features[:50], y[:50]) == pytest.approx(0, abs=1e-6)


def test_a_model_without_probabilities_still_ranks():
    ours = cross_val_score(SVC(), X, Y, scoring=cl.scorer(cl.roc_auc, positive="enfermo"), cv=2)
    np.testing.assert_allclose(ours, cross_val_score(SVC(), X, ILL, scoring="roc_auc", cv=2))
    with pytest.raises(ValueError, match="necesita predict_proba"):
        cl.scorer(cl.log_loss)(SVC().fit(X, Y), X, Y)


def test_weights_reach_the_matrix():
    model = GaussianNB().fit(X, Y)
    weighted = cl.scorer(cl.accuracy)(model, X, Y, sample_weight=ILL)
    assert weighted == cl.scorer(cl.recall, positive="enfermo")(model, X, Y)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.f1(GaussianNB(), X, Y), r"cl.scorer\(cl.f1\)"),
        (lambda: cl.roc_auc(GaussianNB(), X, Y), r"cl.scorer\(cl.roc_auc\)"),
        (lambda: cl.scorer("f1"), "no 'f1'"),
        (lambda: cl.scorer(cl.expected_cost), "costs="),
        (lambda: cl.scorer(cl.top_k_accuracy), "k="),
        (
            lambda: TunedThresholdClassifierCV(GaussianNB(), scoring=cl.scorer(cl.roc_auc)).fit(
                X, ILL
            ),
            "no depende del umbral",
        ),
    ],
)
def test_a_wrong_call_is_explained(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()
