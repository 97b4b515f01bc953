"""Lo que comparten los métodos que reentrenan."""

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier

import course_lib as cl

RNG = np.random.default_rng(0)
X, Y = RNG.integers(9, size=(40, 3)).astype(float), RNG.choice(["no", "sí"], size=40)


class Picky(GaussianNB):
    """Como el análisis discriminante cuadrático, pide más filas distintas que atributos."""

    def fit(self, X, y):
        if any(len(np.unique(X[y == label], axis=0)) <= X.shape[1] for label in set(y)):
            raise np.linalg.LinAlgError("singular")
        return super().fit(X, y)


def bootstrap(model, X, y, seed=0, **options):
    return [cl.bootstrap_632(model, X, y, n_resamples=8, rng=seed, **options).out_of_bag]


def permutation(model, X, y, seed=0, **options):
    cv = KFold(2, shuffle=True)
    result = cl.permutation_test(model, X, y, cv=cv, n_permutations=5, rng=seed, **options)
    return [result.observed, *result.null]


def bagging(model, X, y, seed=0, **options):
    ensemble = cl.MajorityVoteBagging(model, 8, random_state=seed, **options)
    return ensemble.fit(X, y).predict_proba(X).tolist()


def validation(model, X, y, seed=0, **options):
    result = cl.cross_evaluate(model, X, y, cv=2, intervals=False, rng=seed, **options)
    return result.predictions.y_pred["modelo"].tolist()


pytestmark = pytest.mark.parametrize("method", [bootstrap, permutation, bagging, validation])


def test_a_seed_fixes_the_result_on_any_back_end(method):
    model = make_pipeline(ExtraTreeClassifier())
    serial = method(model, X, Y)
    assert serial != method(model, X, Y, seed=1)
    for backend in ("threading", "loky"):
        with joblib.parallel_config(backend):
            assert method(model, X, Y, n_jobs=2) == serial
    assert model[0].random_state is None
    assert not sklearn.get_config()["assume_finite"]


def test_every_container_gives_the_same_result(method):
    expected = method(MultinomialNB(), X, Y)
    for container in (X.tolist(), sparse.coo_matrix(X), sparse.csc_array(X), pd.DataFrame(X)):
        assert method(MultinomialNB(), container, list(Y)) == expected


def test_a_pipeline_sees_columns_and_texts(method):
    frame = pd.DataFrame(X, columns=["a", "b", "c"], index=np.arange(40)[::-1])
    by_name = make_pipeline(make_column_transformer(("passthrough", ["c"])), GaussianNB())
    assert method(by_name, frame, Y) == method(GaussianNB(), X[:, 2:], Y)
    assert method(by_name, pl.from_pandas(frame), pl.Series(Y)) == method(by_name, frame, Y)
    by_word = make_pipeline(CountVectorizer(), MultinomialNB())
    texts = [f"dice {label}" for label in Y]
    assert method(by_word, texts, Y) == method(by_word, pd.Series(texts), Y)
    assert method(by_word, texts, Y) == method(by_word, pl.Series(texts), Y)


def test_a_model_that_needs_more_cases_of_a_class_fails_in_spanish(method):
    y = ["raro"] * 4 + ["común"] * 36
    with pytest.raises(ValueError, match=r"ha fallado al entrenarse.* de la clase 'raro'"):
        method(Picky(), X, y)


def test_a_model_that_cannot_predict_fails_in_spanish(method):
    by_category = make_pipeline(OneHotEncoder(), MultinomialNB())
    with pytest.raises(ValueError, match=r"ha fallado al predecir.*falta una categoría"):
        method(by_category, np.arange(40)[:, None], Y)


def test_the_model_sees_the_real_labels(method):
    yes, no = (DummyClassifier(strategy="constant", constant=label) for label in ("sí", "no"))
    assert method(yes, X, Y) != method(no, X, Y)


@pytest.mark.parametrize("row", range(4))
def test_a_nan_in_any_row_raises(method, row):
    broken = X.copy()
    broken[row, 0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        method(GaussianNB(), broken, Y)


@pytest.mark.parametrize(
    ("model", "features", "y", "cause"),
    [
        (GaussianNB(var_smoothing=-1), X, Y, "var_smoothing"),
        (GaussianNB(), X[1:], Y, "X tiene 39, y tiene 40"),
        (GaussianNB(), pd.DataFrame(X), pd.Series(Y)[::-1], "distinto orden"),
        (GaussianNB(), X, [1, "1"] * 20, "mezclan tipos"),
        (LinearRegression(), X, np.arange(40) % 2, "regresión"),
        (SVC(kernel="precomputed"), X @ X.T, Y, "precomputed"),
        (GaussianNB, X, Y, "ya creado"),
    ],
)
def test_bad_input_raises(method, model, features, y, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        method(model, features, y)


def test_an_arrow_table_gives_its_columns_by_name(method):
    pyarrow = pytest.importorskip("pyarrow")
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    model = make_pipeline(make_column_transformer(("passthrough", ["c", "a"])), GaussianNB())
    np.testing.assert_equal(method(model, pyarrow.table(frame), Y), method(model, frame, Y))
