import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.labels import MAX_CLASSES

SHUFFLED = pd.Series(["a", "b"], index=[1, 0])


@pytest.mark.parametrize(
    ("true", "predicted", "cause"),
    [
        ([], [], "y_true está vacío"),
        (pd.Series([], dtype="category"), [], "y_true está vacío"),
        ([1, 0], [1], "y_true tiene 2, y_pred tiene 1"),
        ([1, None], [1, 0], "y_true faltan valores.*posición 1"),
        ([1, 0], [np.nan, 0], "y_pred faltan valores.*posición 0"),
        (["a", np.nan], ["a", "a"], "faltan valores"),
        (pd.Series(["a", None]), ["a", "a"], "faltan valores"),
        (pd.Series([1, None], dtype="Int64"), [1, 1], "faltan valores"),
        (pd.Categorical(["a", None]), ["a", "a"], "faltan valores"),
        (np.ma.array([1, 0], mask=[0, 1]), [1, 0], "faltan valores"),
        (pd.Series(["a", "b"]), SHUFFLED, "mismo índice en distinto orden"),
        ([1, 0], [0.9, 0.2], "0.9, que parece una probabilidad"),
        ([1, 0], [[0.1, 0.9], [0.8, 0.2]], "un valor por fila"),
        ([1, 0], ["1", "0"], "mezclan tipos"),
        ([1, "1"], [1, 1], "mezclan tipos"),
        (["1", 1], ["1", "1"], "mezclan tipos"),
        (["sí"] * 5 + ["no"] * 5, ["si"] + ["sí"] * 4 + ["no"] * 5, "'si'.*'sí'"),
        (["Sano", "mal"], ["sano", "mal"], "'sano'.*'Sano'"),
        (["sano", "mal"], ["sano ", "mal"], "'sano '.*'sano'"),
        (["sí", "no"], ["si\u0301", "no"], "solo difieren"),
        (range(MAX_CLASSES + 1), range(MAX_CLASSES + 1), "5001 clases.*identificadores"),
        (range(3000), range(3000, 6000), "6000 clases"),
        ("ab", "ab", "no str"),
        ({0, 1}, [0, 1], "no set"),
        (iter([0, 1]), [0, 1], "una lista, un array o una Series"),
        ([[0], [0, 1]], [0, 1], "misma longitud"),
        ([{0}, {1}], [0, 1], "multilabel_counts"),
        ([b"a", b"b"], ["a", "b"], "no sirve como etiqueta"),
        (np.array(["2020", "2021"], dtype="datetime64[ns]"), [0, 1], "no sirve"),
    ],
)
def test_bad_labels_name_their_cause(true, predicted, cause):
    with pytest.raises(ValueError, match=cause):
        cl.confusion_matrix(true, predicted)


def test_labels_may_list_both_spellings():
    cm = cl.confusion_matrix(["sí", "sí"], ["si", "sí"], labels=["sí", "si"])
    assert cm.counts.tolist() == [[1, 1], [0, 0]]


def test_labels_never_drop_rows():
    with pytest.raises(ValueError, match="y_pred contiene 'c'"):
        cl.confusion_matrix(["a", "b"], ["a", "c"], labels=["a", "b"])


def test_labels_may_not_repeat():
    with pytest.raises(ValueError, match="repite la clase 'b'"):
        cl.confusion_matrix(["a"], ["a"], labels=["a", "b", "b"])


def test_series_with_unrelated_indexes_pair_by_position():
    cm = cl.confusion_matrix(pd.Series([0, 1], index=[7, 1]), pd.Series([0, 1]))
    assert cl.accuracy(cm) == 1


def test_an_ordered_categorical_keeps_its_order():
    levels = ["bajo", "medio", "alto"]
    true = pd.Series(pd.Categorical(["alto", "bajo", "medio"], levels, ordered=True))
    cm = cl.confusion_matrix(true, ["alto", "otro", "bajo"])
    assert cm.labels == ("bajo", "medio", "alto", "otro")
    assert cm.count("medio", "bajo") == 1


@pytest.mark.parametrize(
    "values",
    [
        np.array([5, -3, 5, 0]),
        np.array([127, -128, 127, 0], dtype=np.int8),
        np.array([2**63 + 2, 2**63, 2**63 + 2, 2**63 + 1], dtype=np.uint64),
        np.array([10**12, -(10**12), 10**12, 0]),
        np.array([3, 1, 3, 2], dtype=np.uint8),
        np.array([[3], [1], [3], [2]]),
        pd.DataFrame({"y": [3.0, 1.0, 3.0, 2.0]}),
    ],
)
def test_numbers_are_coded_in_increasing_order(values):
    cm = cl.confusion_matrix(values, np.ravel(values)[::-1])
    assert cm.counts.tolist() == [[0, 0, 1], [0, 0, 1], [1, 1, 0]]
    assert list(cm.labels) == sorted(set(np.ravel(values).tolist()))
    assert {type(label) for label in cm.labels} == {int}


def test_booleans_and_zero_one_are_the_same_classes():
    cm = cl.confusion_matrix([True, False, True], [1.0, 0.0, 0.0])
    assert [str(label) for label in cm.labels] == ["False", "True"]
    assert cl.recall(cm) == 0.5


def test_a_long_column_of_shared_and_copied_texts():
    values = ["sano", "enfermo"] * 6000 + ["".join(["sa", "no"])]
    cm = cl.confusion_matrix(values, ["sano", *values[:-1]])
    assert cm.labels == ("enfermo", "sano")
    assert cm.counts.tolist() == [[0, 6000], [6000, 1]]
    with pytest.raises(ValueError, match="2 en total, el primero en la posición 12001"):
        cl.confusion_matrix([*values, None, None], [*values, "sano", "sano"])


def test_the_largest_number_of_classes_is_accepted():
    assert len(cl.confusion_matrix(range(MAX_CLASSES), range(MAX_CLASSES)).labels) == MAX_CLASSES


def test_groups_are_not_limited_like_classes():
    rows = np.arange(MAX_CLASSES + 1)
    assert cl.confusion_matrix(rows % 2, rows % 2, groups=rows).total == len(rows)
    with pytest.raises(ValueError, match="groups faltan valores"):
        cl.confusion_matrix([0, 1], [0, 1], groups=["a", None])


def test_only_case_accents_and_spaces_make_two_labels_alike():
    with pytest.raises(ValueError, match="solo difieren"):
        cl.confusion_matrix(["Pingüino  Rey", "otro"], ["pinguinorey", "otro"])
    assert len(cl.confusion_matrix(["か", "か"], ["が", "か"]).labels) == 2
