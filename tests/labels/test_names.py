"""Los nombres de las columnas y de los ejes cuentan, sea cual sea la biblioteca de la tabla."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import course_lib as cl

every_library = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
HIGH, LOW = [0.9, 0.1], [0.1, 0.9]


@every_library
@pytest.mark.parametrize(
    ("classes", "header"),
    [
        ([1, 0], ["1", "0"]),
        ([1, 0], ["p1", "p0"]),
        ([1, 0], ["1.0", "0.0"]),
        ([True, False], ["true", "false"]),
        ([1, -1], ["p_1", "p_-1"]),
        (["sí", "no"], ["p_sí", "p_no"]),
        (["sí", "no"], ["P(clase=SI)", "P(clase=NO)"]),
        (["seco", "sano"], ["p_seco", "p_sano"]),
        (["spam", "no_spam"], ["spam_prob", "no_spam_prob"]),
        (["A-", "A+"], ["p A-", "p A+"]),
    ],
)
def test_score_columns_go_by_name(frame, classes, header):
    scores = frame(dict(zip(header, [HIGH, LOW], strict=True)))
    assert cl.roc_auc(classes, scores, positive=classes[0]) == 1
    assert cl.brier_score(classes, scores) == pytest.approx(0.01)
    assert cl.top_k_accuracy(classes, scores, k=1, labels=classes) == 1
    with pytest.raises(ValueError, match="distinto orden"):
        cl.log_loss(classes, scores, labels=classes[::-1])


@every_library
def test_names_that_are_not_classes_need_labels(frame):
    scores = frame({"x": HIGH, "y": LOW})
    assert cl.top_k_accuracy(["sí", "no"], scores, k=1, labels=["sí", "no"]) == 1
    with pytest.raises(ValueError, match="labels="):
        cl.log_loss(["sí", "no"], scores)
    with pytest.raises(ValueError, match="distinto orden"):
        cl.log_loss(["sí", "no"], frame({"p_sí": HIGH, "resto": LOW}), labels=["no", "sí"])


def test_the_default_names_of_polars_are_not_names():
    scores = pl.DataFrame(np.array([HIGH, LOW]))
    assert cl.roc_auc([1, 0], scores, labels=[1, 0]) == cl.roc_auc([0, 1], scores) == 1


@every_library
def test_a_column_may_belong_to_a_class_with_no_cases(frame):
    for y, header in (([0, 1], "102"), (["a", "b"], ["p_b", "p_a", "p_c"])):
        scores = frame(dict(zip(header, [LOW, HIGH, [0, 0]], strict=True)))
        assert cl.roc_auc(y, scores, average="macro") == 1


@every_library
@pytest.mark.parametrize(("y", "name"), [([1, 0], "p_0"), (["spam", "no_spam"], "p_no_spam")])
def test_a_single_column_of_the_other_class_is_refused(frame, y, name):
    assert cl.roc_auc(y, frame({name: LOW}), positive=y[1]) == 1
    with pytest.raises(ValueError, match="La única columna"):
        cl.roc_auc(y, frame({name: LOW}), positive=y[0])


@every_library
@pytest.mark.parametrize("other", [pd.DataFrame, pl.DataFrame, pa.table])
def test_multilabel_columns_go_by_name(frame, other):
    true, predicted = {"cine": [1, 0], "arte": [0, 1]}, {"p_arte": [0, 1], "p_cine": [1, 0]}
    assert cl.f1(cl.multilabel_counts(frame(true), other(predicted)), positive="cine") == 1


@pytest.mark.parametrize(
    "column",
    [
        pl.Series(["a", None]),
        pl.Series([1, None]),
        pl.Series(["a", None], dtype=pl.Enum(["a"])),
        pa.chunked_array([pa.array(["a", None]).dictionary_encode()]),
        pa.array(["a", None]).dictionary_encode(),
    ],
)
def test_missing_labels_are_noticed_in_any_library(column):
    with pytest.raises(ValueError, match="faltan valores"):
        cl.confusion_matrix(column, column)


def test_a_polars_enum_gives_the_order_of_the_classes():
    y = pl.Series(["alto", "bajo", "medio"], dtype=pl.Enum(["bajo", "medio", "alto"]))
    assert cl.confusion_matrix(y, y).labels == ("bajo", "medio", "alto")


@pytest.mark.parametrize("classes", [("enfermo", "sano"), (0, 1)])
@pytest.mark.parametrize(
    ("true", "predicted"),
    [("real", "predicción"), ("y_test", "y_test_pred"), ("clase", "Predicted"), ("Reference", "m")],
)
def test_a_crosstab_is_read_by_the_names_of_its_axes(classes, true, predicted):
    cm = cl.ConfusionMatrix([[12, 3], [8, 77]], classes)
    table = cm.to_frame().rename_axis(index=true, columns=predicted)
    assert cl.ConfusionMatrix(table) == cl.ConfusionMatrix(table.T) == cm


def test_a_column_called_test_is_not_the_truth():
    cm = cl.ConfusionMatrix([[12, 3], [8, 77]])
    assert cl.ConfusionMatrix(cm.to_frame().rename_axis(index="enfermo", columns="test")) == cm
    assert cl.ConfusionMatrix(cm.to_frame().T.rename_axis(index="rf", columns="y_test")) == cm


@every_library
def test_the_rows_of_a_table_may_be_named_in_its_first_column(frame):
    table = frame({"predicción": [0, 1], "1": [8, 77], "0": [12, 3]})
    assert cl.ConfusionMatrix(table) == cl.ConfusionMatrix([[12, 3], [8, 77]])


@pytest.mark.parametrize("function", [cl.roc_auc, cl.average_precision, cl.brier_score])
@pytest.mark.parametrize("kind", [int, float, bool])
def test_predictions_passed_as_scores_are_pointed_out(function, kind, recwarn):
    y, predicted = [0, 0, 1, 1], np.array([0, 1, 1, 1], dtype=kind)
    function(y, [0, 0.5, 1, 1])
    assert not recwarn
    with pytest.warns(UserWarning, match="solo valen 0 o 1"):
        function(y, predicted)
    assert "solo valen 0 o 1" in repr(cl.threshold_sweep(y, predicted))


def test_pos_label_is_another_name_for_positive():
    y, scores = ["a", "a", "b"], [0.9, 0.2, 0.4]
    cm = cl.confusion_matrix(y, ["a", "b", "b"])
    assert cl.recall(cm, pos_label="a") == cl.roc_auc(y, scores, pos_label="a") == 0.5
    assert cl.interval(cm, cl.recall, pos_label="a", rng=0).value == 0.5
    assert cl.threshold_sweep(y, scores, pos_label="a").positive == "a"
    assert cl.reliability_bins(y, scores, pos_label="a", n_bins=1).observed == [2 / 3]


def test_a_column_of_counts_is_not_taken_for_the_names_of_the_rows():
    table = pd.crosstab(np.array([0, 0, 1, 1, 1]), np.array([0, 1, 0, 0, 2]))
    with pytest.raises(ValueError, match="confusion_matrix"):
        cl.ConfusionMatrix(table)


@pytest.mark.parametrize("name", ["no", "p_no", "Probabilidad de No", "P(clase=no)"])
def test_a_series_named_after_the_other_class_is_refused(name):
    with pytest.raises(ValueError, match="la clase positiva es 'sí'"):
        cl.roc_auc(["sí", "no"], pd.Series([0.1, 0.9], name=name), positive="sí")


@pytest.mark.parametrize("name", [0, None, "modelo_0", "p_1", "prob"])
def test_other_names_of_a_series_say_nothing(name):
    assert cl.roc_auc([1, 0], pd.Series([0.9, 0.1], name=name)) == 1
