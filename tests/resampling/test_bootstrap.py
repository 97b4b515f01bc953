from typing import ClassVar

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import TargetEncoder

import course_lib as cl
from course_lib.resampling.bootstrap import estimate_632_plus


def noise(seed, n=100):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 2)), rng.integers(2, size=n)


class Spy(BaseEstimator):
    """Predice la paridad de la fila más la de su réplica, y anota con qué filas se entrena."""

    samples: ClassVar = []

    def fit(self, X, y):
        self.samples.append(X[:, 0])
        self.shift_ = X.sum()
        return self

    def predict(self, X):
        return (X[:, 0] + self.shift_) % 2


@pytest.mark.parametrize(
    ("errors", "expected"),
    [
        ((0, 0.5, 0.5), 0.5),
        ((0.1, 0.3, 0.5), 0.1 + 0.2 * 0.632 / (1 - 0.368 / 2)),
        ((0, 0.6, 0.5), 0.632 * 0.6 + 0.368 * 0.5),
        ((0.3, 0.2, 0.5), 0.368 * 0.3 + 0.632 * 0.2),
        ((0.5, 0.6, 0.5), 0.368 * 0.5 + 0.632 * 0.6),
    ],
)
def test_the_632_plus_formula(errors, expected):
    assert estimate_632_plus(*errors) == pytest.approx(expected)


def test_each_row_weighs_one_and_rows_without_a_vote_are_counted():
    Spy.samples.clear()
    rows, y = np.arange(30), (np.arange(30) % 3 == 0).astype(int)
    result = cl.bootstrap_632(Spy(), rows[:, None], y, n_resamples=4, rng=0)
    whole, *samples = Spy.samples
    errors = [[(i + s.sum()) % 2 != y[i] for s in samples if i not in s] for i in rows]
    predicted = (rows + whole.sum()) % 2
    assert [len(sample) for sample in samples] == [30] * 4
    assert result.apparent == np.mean(predicted != y)
    assert result.no_information == pytest.approx(np.mean(predicted[:, None] != y))
    assert result.out_of_bag == pytest.approx(np.mean([np.mean(e) for e in errors if e]))
    assert result.n_without_vote == errors.count([]) > 0
    assert "nunca quedaron fuera" in repr(result)


def test_efron_and_tibshirani_1997_nearest_neighbour_on_noise():
    model = KNeighborsClassifier(1)
    results = [cl.bootstrap_632(model, *noise(s), n_resamples=25, rng=s) for s in range(20)]
    assert {result.apparent for result in results} == {0}
    assert np.mean([r.estimate_632 for r in results]) == pytest.approx(0.316, abs=0.02)
    assert np.mean([r.estimate_632_plus for r in results]) == pytest.approx(0.48, abs=0.03)


def test_accuracy_mirrors_the_error_rate():
    error, accuracy = (
        cl.bootstrap_632(KNeighborsClassifier(3), *noise(0), metric, n_resamples=10, rng=0)
        for metric in (cl.error_rate, cl.accuracy)
    )
    assert error.estimate_632_plus > error.estimate_632
    assert accuracy.estimate_632_plus == pytest.approx(1 - error.estimate_632_plus)


def test_a_replica_with_one_class_predicts_it():
    X, y = np.arange(10.0)[:, None], ["no"] * 9 + ["sí"]
    result = cl.bootstrap_632(
        LogisticRegression(), X, y, cl.recall, positive="sí", n_resamples=20, rng=0
    )
    assert (result.out_of_bag, result.metric) == (0, "sensibilidad de «sí»")


def test_the_matrix_without_information_has_as_many_cases_as_the_data():
    X, y = noise(0)
    count, rate = (
        cl.bootstrap_632(KNeighborsClassifier(1), X, y, metric, n_resamples=2, rng=0)
        for metric in (lambda cm: cm.total - cm.diagonal.sum(), cl.error_rate)
    )
    assert count.no_information == pytest.approx(len(y) * rate.no_information)


def test_copies_of_a_row_do_not_mislead_an_inner_search():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=200)
    X = rng.normal(size=(200, 2)) + 0.9 * y[:, None]
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 25]}, cv=2)
    searched, best, worst = (
        cl.bootstrap_632(model, X, y, n_resamples=10, rng=0)
        for model in (search, KNeighborsClassifier(25), KNeighborsClassifier(1))
    )
    assert searched.out_of_bag == pytest.approx(best.out_of_bag, abs=0.025)
    assert worst.out_of_bag > best.out_of_bag + 0.05
    assert "sin filas repetidas" in repr(searched)


@pytest.mark.parametrize(
    ("model", "inside"),
    [
        (make_pipeline(TargetEncoder(), LogisticRegression()), True),
        (CalibratedClassifierCV(), True),
        (SGDClassifier(early_stopping=True), True),
        (GradientBoostingClassifier(n_estimators=2, n_iter_no_change=3), True),
        (SGDClassifier(), False),
        (GradientBoostingClassifier(n_estimators=2), False),
        (HistGradientBoostingClassifier(max_iter=2), False),
    ],
)
def test_only_models_that_validate_themselves_lose_the_copies(model, inside):
    assert cl.bootstrap_632(model, *noise(0), n_resamples=1, rng=0).without_copies == inside
