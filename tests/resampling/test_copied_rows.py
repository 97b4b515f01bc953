"""Una fila y su copia no pueden quedar una en el entrenamiento y otra en la prueba."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import course_lib as cl

RNG = np.random.default_rng(0)
NOISE, COIN = RNG.normal(size=(150, 8)), RNG.integers(2, size=150)
MEMORY = KNeighborsClassifier(1)
COPIES = {
    "twice": np.tile(np.arange(150), 2),
    "oversampled": np.r_[np.arange(150), RNG.choice(np.flatnonzero(COIN), 200)],
}


def validated(model, X, y, **options):
    return cl.cross_evaluate(model, X, y, intervals=False, rng=0, **options)


def share_folds(result, rows):
    return (pd.Series(result.predictions.fold).groupby(rows).nunique() == 1).all()


@pytest.mark.parametrize("rows", COPIES.values(), ids=COPIES)
def test_copies_of_noise_do_not_look_like_skill(rows):
    data = MEMORY, NOISE[rows], COIN[rows], cl.balanced_accuracy
    result = cl.cross_evaluate(*data, rng=0)
    assert 0.5 in result.interval()
    assert cl.permutation_test(*data, n_permutations=39, rng=0).pvalue > 0.05
    bootstrap = cl.bootstrap_632(*data, n_resamples=20, rng=0)
    assert bootstrap.out_of_bag == pytest.approx(0.5, abs=0.1)
    for shown in (result, result.interval(), bootstrap, cl.report(result)):
        assert "más filas iguales" in " ".join(str(shown).split())


@pytest.mark.parametrize(
    "container", [np.ndarray.tolist, pd.DataFrame, pl.DataFrame, sparse.csr_array]
)
def test_copies_are_found_in_any_table(container):
    rows = COPIES["oversampled"]
    assert share_folds(validated(MEMORY, container(NOISE[rows]), COIN[rows]), rows)


def test_copies_of_a_text_stay_together():
    rows, words = COPIES["oversampled"], np.random.default_rng(1).integers(300, size=(150, 12))
    texts = [" ".join(f"p{word}" for word in words[row]) for row in rows]
    assert share_folds(validated(make_pipeline(CountVectorizer(), MEMORY), texts, COIN[rows]), rows)


def test_the_repeated_wines_do_not_flatter_a_tree():
    wine = cl.datasets.red_wine()
    assert validated(DecisionTreeClassifier(), wine.X, wine.y).table().iloc[0, 0] < 0.55


def test_rows_that_coincide_among_few_values_are_not_copies():
    result = validated(MEMORY, NOISE[:, :4] > 0, COIN)
    assert result.predictions.groups is None
    assert "iguales" not in repr(result)


def test_whoever_chooses_the_folds_or_the_groups_is_obeyed():
    X, y, cv = NOISE[COPIES["twice"]], COIN[COPIES["twice"]], KFold(5)
    result = validated(MEMORY, X, y, cv=cv)
    assert (result.predictions.y_pred["modelo"] == cross_val_predict(MEMORY, X, y, cv=cv)).all()
    assert "las acierta de memoria" in repr(result)
    assert validated(MEMORY, X, y, groups=range(300)).table().iloc[0, 0] > 0.8
