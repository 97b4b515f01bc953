import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn.metrics import confusion_matrix

import course_lib as cl
from course_lib.confusion import from_cells
from tests.strategies import AVERAGED, OVERALL, predictions, seeded

MEDICAL = cl.ConfusionMatrix([[12, 3], [8, 77]], labels=["enfermo", "sano"])


@seeded
@given(predictions())
def test_counts_agree_with_scikit_learn(data):
    weights = np.arange(len(data[0])) / 3
    np.testing.assert_array_equal(cl.confusion_matrix(*data).counts, confusion_matrix(*data))
    weighted = cl.confusion_matrix(*data, sample_weight=weights)
    np.testing.assert_allclose(weighted.counts, confusion_matrix(*data, sample_weight=weights))
    assert weighted.weighted


@pytest.mark.parametrize("weights", [[1, -1], [0, 0], [1, np.nan], [1]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        cl.confusion_matrix([0, 1], [0, 1], sample_weight=weights)


@pytest.mark.parametrize(
    ("counts", "labels", "cause"),
    [
        ([[1, 2, 3], [4, 5, 6]], None, "cuadrada"),
        ([1, 2], None, "confusion_matrix"),
        ([[1, 2], [3]], None, "misma longitud"),
        ([[1, -2], [3, 4]], None, "no negativos"),
        ([[1, np.nan], [3, 4]], None, "finitos"),
        ([["1", "2"], ["3", "4"]], None, "números"),
        ([[1, 2], [3, 4]], ["a"], "1 clases y la matriz tiene 2"),
        (pd.DataFrame({"a": [1, 2], "b": [3, 4]}, index=["a", "c"]), None, "mismas clases"),
    ],
)
def test_bad_counts_are_refused(counts, labels, cause):
    with pytest.raises(ValueError, match=cause):
        cl.ConfusionMatrix(counts, labels)


def test_a_data_frame_is_read_by_name():
    assert cl.ConfusionMatrix(MEDICAL.to_frame()[["sano", "enfermo"]]) == MEDICAL


def test_a_matrix_cannot_change():
    source = np.array([[1, 2], [3, 4]])
    cm = cl.ConfusionMatrix(source)
    source[0, 0] = 99
    assert cm.total == 10
    for matrix in (cm, pickle.loads(pickle.dumps(cm))):
        with pytest.raises(ValueError, match="read-only"):
            matrix.counts[0, 0] = 5
    with pytest.raises(AttributeError, match="no se modifica"):
        cm.labels = ("a", "b")


def test_addition_aligns_by_label():
    other = cl.ConfusionMatrix([[1, 2], [3, 4]], labels=["sano", "dudoso"])
    total = MEDICAL + other
    assert total.labels == ("enfermo", "sano", "dudoso")
    assert total.counts.tolist() == [[12, 3, 0], [8, 78, 2], [0, 3, 4]]


@seeded
@given(predictions())
def test_the_matrices_of_chunks_add_up(data):
    true, predicted = data
    chunks = sum(cl.confusion_matrix(true[i::2], predicted[i::2]) for i in range(2))
    order = list(chunks.labels)
    assert chunks == cl.confusion_matrix(true, predicted, labels=order)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (cl.ConfusionMatrix([[1]], labels=["Sano"]), "solo difieren"),
        (cl.ConfusionMatrix([[1]], labels=[0]), "mezclan tipos"),
        (cl.confusion_matrix(["sano"], ["sano"], groups=[1]), "grupos"),
    ],
)
def test_addition_refuses_what_does_not_match(other, cause):
    with pytest.raises(ValueError, match=cause):
        MEDICAL + other


def test_groups_are_remembered_without_changing_the_counts():
    cm = cl.confusion_matrix([0, 1, 1], [1, 1, 0], groups=["z", "a", "z"])
    assert cm == cl.confusion_matrix([0, 1, 1], [1, 1, 0])
    assert (cm.grouped.groups.tolist(), cm.grouped.cells.tolist()) == ([0, 1, 0], [1, 3, 2])


def test_normalizing():
    assert MEDICAL.normalize().loc["enfermo", "sano"] == 3 / 15
    assert MEDICAL.normalize("predicted").loc["enfermo", "sano"] == 3 / 80
    assert MEDICAL.normalize("all").loc["enfermo", "sano"] == 3 / 100
    with pytest.raises(ValueError, match="by='filas' no existe"):
        MEDICAL.normalize("filas")


def test_the_table_names_both_axes_and_keeps_labels_as_text():
    html = cl.ConfusionMatrix([[1, 2], [3, 4]], labels=["<script>", "$x^$"])._repr_html_()
    assert "<script>" not in html
    assert all(word in html for word in ("&lt;script&gt;", "real", "predicción", "<td>10</td>"))


def test_stacks_and_huge_matrices_are_summarized():
    assert repr(cl.ConfusionMatrix(np.ones((7, 2, 2)))) == "Pila de 7 matrices de 2 clases: 0, 1"
    assert "100 clases" in repr(cl.ConfusionMatrix(np.eye(100)))


def test_brackets_are_not_for_cells():
    with pytest.raises(TypeError, match=r"cm\.count"):
        MEDICAL[0, 1]


def test_a_cell_stack_behaves_like_its_dense_stack():
    values = np.random.default_rng(0).integers(1, 9, size=(4, 6))
    sparse = from_cells(np.array([0, 1, 4, 5, 8, 1]), values, ("a", "b", "c"))
    dense = cl.ConfusionMatrix(sparse.counts, sparse.labels)
    assert dense.count("a", "b").tolist() == (values[:, 1] + values[:, 5]).tolist()
    for metric in [*OVERALL, *AVERAGED, lambda cm: cl.expected_cost(cm, costs={("a", "b"): 2})]:
        np.testing.assert_allclose(metric(sparse), metric(dense))
        assert metric(sparse[2]) == pytest.approx(metric(dense[2]))


def test_a_table_with_reordered_numbers_is_read_by_name():
    table = pd.DataFrame([[77, 8], [3, 12]], dtype="Int64")
    assert cl.recall(cl.ConfusionMatrix(table.iloc[:, ::-1])) == 0.8
    assert cl.recall(cl.ConfusionMatrix(table.iloc[::-1, ::-1])) == 0.8


def test_the_totals_of_a_crosstab_are_not_a_class():
    true, predicted = (column for _, column in cl.datasets.screening().items())
    assert cl.ConfusionMatrix(pd.crosstab(true, predicted)) == MEDICAL
    with pytest.raises(ValueError, match="'All' son los totales"):
        cl.ConfusionMatrix(pd.crosstab(true, predicted, margins=True))


def test_rounding_with_weights_does_not_invent_true_negatives():
    cm = cl.confusion_matrix(list("abc"), list("aaa"), sample_weight=[0.7, 0.6, 0.3])
    assert np.isnan(cl.negative_predictive_value(cm, positive="a"))


def test_the_constructor_understands_pos_label():
    assert cl.recall(cl.ConfusionMatrix([[1, 3], [0, 4]], pos_label=0)) == 0.25
    with pytest.raises(TypeError, match="clases= no existe en ConfusionMatrix"):
        cl.ConfusionMatrix([[1]], clases=["a"])
