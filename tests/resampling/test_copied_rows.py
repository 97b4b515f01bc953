"""Una fila y su copia no pueden quedar una en el entrenamiento y otra en la prueba."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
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
    assert "las acierta de memoria" in " ".join(cl.report(result).findings)
    assert validated(MEMORY, X, y, groups=range(300)).table().iloc[0, 0] > 0.8


@pytest.mark.parametrize("levels", [(4, 4, 4), (2, 3, 4), (2, 3, 4, 5)])
@pytest.mark.parametrize("container", [pd.DataFrame, sparse.csr_array])
def test_one_hot_columns_do_not_turn_ties_into_copies(levels, container):
    rng = np.random.default_rng(0)
    X = pd.get_dummies(pd.DataFrame(rng.integers(levels, size=(3000, len(levels)))).astype(str))
    result = validated(DummyClassifier(), container(X * 1.0), rng.integers(2, size=3000))
    assert result.predictions.groups is None


@pytest.mark.parametrize("are_grouped", [False, True])
def test_a_class_with_more_rows_per_case_neither_fakes_nor_hides_skill(are_grouped):
    y = 1 * (np.arange(150) < 30)
    rows = np.r_[np.arange(150), np.tile(np.arange(30), 3)]
    options = {"groups": rows if are_grouped else None, "n_permutations": 39, "rng": 0}
    noise = cl.permutation_test(GaussianNB(), NOISE[rows, :2], y[rows], cl.recall, **options)
    signal = cl.permutation_test(GaussianNB(), (NOISE.T + y).T[rows], y[rows], **options)
    assert signal.pvalue <= 0.05 < noise.pvalue


def test_few_columns_leave_a_doubt_unless_the_whole_table_is_repeated():
    iris, rng = cl.datasets.iris(), np.random.default_rng(0)
    twice, drawn = COPIES["twice"], np.r_[np.arange(150), rng.integers(150, size=100)]
    assert share_folds(validated(MEMORY, iris.X.iloc[twice], iris.y.iloc[twice]), twice)
    assert "si son copias" in repr(validated(MEMORY, iris.X.iloc[drawn], iris.y.iloc[drawn]))


WORDS = [["a"] * (1 + row % 3) for row in range(150)]


@pytest.mark.parametrize(
    "X",
    [
        WORDS,
        [("texto", row) for row in NOISE],
        [row[: 1 + index % 3] for index, row in enumerate(NOISE)],
        pd.DataFrame({"palabras": [None, *WORDS[1:]]}),
        pl.DataFrame({"vector": NOISE}),
        NOISE.astype(">f8"),
    ],
    ids=["words", "pairs", "ragged", "lists", "vectors", "big-endian"],
)
def test_any_input_that_a_model_reads_is_accepted(X):
    assert validated(DummyClassifier(), X, COIN).predictions.groups is None


def test_a_column_of_lists_does_not_hide_the_copies():
    rows = COPIES["oversampled"]
    X = pd.DataFrame(NOISE).add_prefix("x").assign(palabras=WORDS).iloc[rows]
    assert share_folds(validated(DummyClassifier(), X, COIN[rows]), rows)


@pytest.mark.parametrize("rate", [0, 0.1])
def test_a_common_empty_row_is_not_a_copy(rate):
    rng = np.random.default_rng(0)
    is_empty = rng.random(500) < 0.3
    X = rng.lognormal(size=(500, 6)) * ~is_empty[:, None]
    y = rng.random(500) < np.where(is_empty, rate, 0.7)
    assert validated(GaussianNB(), X, y).predictions.groups is None


def test_oversampling_shows_in_a_table_with_few_measures():
    rng = np.random.default_rng(0)
    X = np.c_[rng.integers(18, 80, 400), rng.integers(180, 350, 400), rng.integers(2, size=400)]
    y, rows = np.arange(400) < 60, np.r_[np.arange(400), rng.integers(60, size=280)]
    result = validated(DecisionTreeClassifier(), X[rows], y[rows])
    assert result.table().iloc[0, 0] < 0.6


def test_a_group_of_one_row_does_not_shrink_the_others():
    ill = np.arange(30) % 2
    groups = np.repeat(np.arange(30), [1, *(5 + 10 * ill[1:])])
    X = np.random.default_rng(0).normal(size=(len(groups), 3)) + ill[groups, None]
    options = {"groups": groups, "n_permutations": 19, "rng": 0}
    result = cl.permutation_test(KNeighborsClassifier(25), X, ill[groups], **options)
    assert result.pvalue == 0.05
    assert "10 filas de cada grupo" in " ".join(result.notes)
