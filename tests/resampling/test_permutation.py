import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

import course_lib as cl

IRIS = cl.datasets.iris()
X, Y = IRIS.X.to_numpy(), IRIS.y


def trainings(y, **options):
    """Las filas y las etiquetas de cada entrenamiento de una prueba con nueve permutaciones."""
    seen = []

    class Spy(DummyClassifier):
        def fit(self, X, y):
            seen.append((X[:, 0], y))
            return super().fit(X, y)

    cl.permutation_test(Spy(), np.arange(len(y))[:, None], y, n_permutations=9, **options)
    return seen


@pytest.mark.parametrize("metric", [cl.accuracy, cl.error_rate, lambda cm: min(cm.diagonal)])
def test_nine_permutations_reach_their_floor(metric):
    result = cl.permutation_test(GaussianNB(), X, Y, metric, n_permutations=9, rng=0)
    pooled = cl.confusion_matrix(Y, cross_val_predict(GaussianNB(), X, Y, cv=5))
    assert (result.observed, result.pvalue, result.exact) == (metric(pooled), 0.1, False)
    assert "mínimo posible" in repr(result)


@pytest.mark.parametrize("metric", [cl.accuracy, cl.error_rate, cl.g_mean, cl.mcc])
def test_a_constant_classifier_is_never_significant(metric):
    y = np.arange(150) % 10 == 0
    assert cl.permutation_test(DummyClassifier(), X, y, metric, n_permutations=19).pvalue == 1


def test_every_order_of_the_labels_gets_stratified_folds():
    y = np.random.default_rng(0).permutation([0] * 7 + [1] * 11 + [2] * 5)
    seen, theirs = trainings(y, cv=3, rng=0), [train for train, _ in StratifiedKFold(3).split(y, y)]
    np.testing.assert_equal([rows for rows, _ in seen[:3]], theirs)
    assert [sorted(labels) for _, labels in seen] == [sorted(y[rows]) for rows in theirs] * 10


def test_every_order_of_the_groups_gets_stratified_folds():
    groups = np.arange(36) // 3
    seen = trainings(groups < 3, groups=groups, cv=3, rng=0)
    assert [(len(rows), labels.sum()) for rows, labels in seen] == [(24, 6)] * 30


def test_whole_patients_are_permuted_and_the_p_value_is_exact():
    patient = np.repeat(np.arange(12), 2)
    y = patient % 2
    features = (10 * y + np.random.default_rng(0).normal(size=24))[:, None]
    result = cl.permutation_test(GaussianNB(), features, y, groups=patient, cv=3, rng=0)
    assert (result.pvalue, len(result.null), result.exact) == (2 / 924, 923, True)


@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
def test_a_splitter_may_not_cut_groups():
    options = {"groups": np.arange(150) % 10, "n_permutations": 3}
    assert cl.permutation_test(GaussianNB(), X, Y, cv=GroupKFold(2), **options).observed > 0.9
    with pytest.raises(ValueError, match="mismo grupo"):
        cl.permutation_test(GaussianNB(), X, Y, cv=KFold(3), **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cv": 1}, "cv debe ser"),
        ({"cv": 51}, "como mucho 50"),
        ({"groups": np.arange(150) % 3}, "como mucho 3"),
        ({"groups": [1, 2]}, "groups tiene 2"),
        ({"cv": GroupKFold(2)}, "pasa groups="),
        ({"n_permutations": 0}, "n_permutations"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        cl.permutation_test(GaussianNB(), X, Y, **options)


@pytest.mark.parametrize("cv", [2, 4])
@pytest.mark.filterwarnings("ignore:The least populated class")
def test_there_may_be_as_many_folds_as_cases_in_the_largest_class(cv):
    y = np.array([0, 0, 0, 0, 1, 1])
    assert {np.sum(labels == 0) for _, labels in trainings(y, cv=cv, rng=0)} == {4 - 4 // cv}


def test_each_seed_shuffles_the_folds_in_its_own_way():
    firsts = [trainings(Y, cv=KFold(2, shuffle=True), rng=seed)[0][0] for seed in (0, 0, 1, 2)]
    assert len({tuple(rows) for rows in firsts}) == 3


def test_one_odd_label_among_groups_of_unequal_size_still_gets_a_p_value():
    groups = np.repeat(np.arange(40), np.arange(10, 50))
    features, y = (groups % 2)[:, None], groups % 2
    y[0] = 1
    result = cl.permutation_test(
        GaussianNB(), features, y, groups=groups, cv=2, n_permutations=19, rng=0
    )
    assert (result.observed, result.pvalue) == (1179 / 1180, 0.05)


def test_too_few_groups_to_shuffle_give_no_p_value():
    groups = np.repeat(np.arange(4), 10)
    result = cl.permutation_test(GaussianNB(), X[:40], groups % 2, groups=groups, cv=2)
    assert np.isnan(result.pvalue)
    assert "apenas mueve" in repr(result)


def test_a_list_of_stratified_folds_does_not_flatter_a_constant_classifier():
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, Y))
    assert cl.permutation_test(DummyClassifier(), X, Y, cv=folds, n_permutations=19).pvalue == 1
