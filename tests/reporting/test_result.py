import json
import math
import re
import time
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.datasets import load_iris
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

import course_lib as cl

TRUE = ["enfermo"] * 3 + ["sano"] * 4
P_ILL = np.array([0.9, 0.7, 0.4, 0.5, 0.3, 0.2, 0.1])


def rows(tp, fn, fp, tn):
    true = ["Sí"] * (tp + fn) + ["No"] * (fp + tn)
    return true, ["Sí"] * tp + ["No"] * fn + ["Sí"] * fp + ["No"] * tn


def said(report):
    return " ".join(str(report).split())


def simulated(n=400, separation=1.5):
    rng = np.random.default_rng(0)
    true = (rng.random(n) < 0.3).astype(int)
    return true, 1 / (1 + np.exp(-(rng.normal(size=n) + separation * (true - 0.5))))


def test_values_agree_with_scikit_learn_and_lie_in_their_intervals():
    true, p = simulated()
    found = cl.report(true, scores=p).to_dict()
    by_label = {
        "accuracy": sk.accuracy_score,
        "balanced_accuracy": sk.balanced_accuracy_score,
        "recall": sk.recall_score,
        "precision": sk.precision_score,
        "f1": sk.f1_score,
        "mcc": sk.matthews_corrcoef,
        "kappa": sk.cohen_kappa_score,
    }
    by_score = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "brier_score": sk.brier_score_loss,
        "log_loss": sk.log_loss,
    }
    cases = [(by_label, p >= 0.5, np.zeros(400)), (by_score, p, np.full(400, true.mean()))]
    for oracles, answer, trivial in cases:
        for name, oracle in oracles.items():
            metric = found["metrics"][name]
            assert metric["value"] == pytest.approx(oracle(true, answer))
            assert metric["low"] < metric["value"] < metric["high"]
            if name not in ("precision", "mcc"):
                assert found["baseline"]["metrics"][name] == pytest.approx(oracle(true, trivial))
    assert all(callable(getattr(cl, name)) for name in found["metrics"])


def test_undefined_is_null_and_explained():
    report = cl.report([1, 1, 0, 0, 0], [0] * 5)
    found = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert found["metrics"]["precision"] == {"value": None, "low": None, "high": None}
    assert "no definida: la clase nunca se predice" in said(report)


def test_a_perfect_small_sample_keeps_its_doubt():
    assert cl.report(*rows(7, 0, 0, 8)).metrics["accuracy"].low == pytest.approx(0.782, abs=1e-3)


def test_the_positive_class_is_never_guessed():
    report = cl.report(*rows(4, 1, 2, 5))
    assert report.to_dict()["positive"] is None
    assert not {"recall", "precision", "f1"} & report.metrics.keys()
    with pytest.raises(ValueError, match=r"positive=.*«enfermo» y «sano»"):
        cl.report(TRUE, TRUE, scores=P_ILL)


@pytest.mark.parametrize("positive", ["enfermo", "sano", None])
@pytest.mark.parametrize("columns", [["enfermo"], ["sano"], ["sano", "enfermo"]])
def test_named_scores_give_the_same_auc_whichever_class_is_positive(columns, positive):
    table = pd.DataFrame({"enfermo": P_ILL, "sano": 1 - P_ILL})[columns]
    report = cl.report(TRUE, scores=table, positive=positive)
    assert report.metrics["roc_auc"].value == pytest.approx(11 / 12)


def test_scores_of_the_other_class_are_flagged_and_give_no_auc():
    report = cl.report(TRUE, ["enfermo"] * 2 + ["sano"] * 5, scores=P_ILL - 0.01, positive="sano")
    assert "roc_auc" not in report.metrics
    assert "contradicen a las predicciones" in said(report)


def test_columns_named_in_the_wrong_order_are_refused():
    X, y = load_iris(return_X_y=True)
    model = GaussianNB().fit(X, y)
    answers, table = model.predict(X), model.predict_proba(X)
    with pytest.raises(ValueError, match="contradicen a las predicciones"):
        cl.report(y, answers, scores=table, labels=model.classes_[::-1])
    assert cl.report(y, answers, table).metrics["roc_auc"].value > 0.99


def test_confidence_is_told_from_probability():
    true, p = simulated()
    assert "Parecen la confianza" in said(cl.report(true, p >= 0.5, scores=np.maximum(p, 1 - p)))
    assert "contradicen" not in said(cl.report(true, p >= 0.5, scores=p))


def test_a_threshold_includes_its_edge_and_overrides_the_predictions():
    alone = cl.report(TRUE, scores=P_ILL, positive="enfermo")
    assert alone.matrix.counts.tolist() == [[2, 1], [1, 3]]
    moved = cl.report(TRUE, TRUE, scores=P_ILL, positive="enfermo", threshold=0.3)
    assert moved.matrix.counts.tolist() == [[3, 0], [2, 2]]
    assert "no se usa la columna de predicción" in said(moved)


def test_scores_that_are_not_probabilities_get_no_calibration():
    report = cl.report(TRUE, scores=10 * P_ILL - 5, positive="enfermo", threshold=0)
    assert "brier_score" not in report.metrics
    assert report.to_html().count("<figure>") == 2


def test_class_columns_are_matched_by_name():
    table = [[0.8, 0.1, 0.1], [0.2, 0.7, 0.1], [0.1, 0.1, 0.8], [0.1, 0.3, 0.6]]
    true, names = ["bajo", "medio", "alto", "alto"], ["bajo", "medio", "alto"]
    for options in (
        {"scores": pd.DataFrame(table, columns=names)},
        {"scores": table, "labels": names},
    ):
        metrics = cl.report(true, **options).metrics
        assert metrics["accuracy"].value == 1
        assert metrics["log_loss"].value == pytest.approx(0.32845, abs=1e-5)
        assert metrics["brier_score"].baseline == pytest.approx(0.625)


def test_ties_for_the_highest_score_are_reported():
    table = pd.DataFrame([[0.4, 0.4, 0.2], [0.1, 0.8, 0.1], [0, 0, 1]], columns=list("abc"))
    assert "En 1 caso empatan" in said(cl.report(list("abc"), scores=table))


def test_costs_and_the_threshold_that_lowers_them():
    costs = {("enfermo", "sano"): 5, ("sano", "enfermo"): 1}
    report = cl.report(TRUE, scores=P_ILL, positive="enfermo", costs=costs)
    found = report.to_dict()
    assert found["metrics"]["expected_cost"]["value"] == pytest.approx(6 / 7)
    assert found["baseline"]["metrics"]["expected_cost"] == pytest.approx(4 / 7)
    assert found["cost"]["best_threshold"] == {"threshold": 0.4, "value": pytest.approx(1 / 7)}
    assert "no mejora a responder siempre «enfermo»" in said(report)
    assert "optimista" in said(report)


def test_errors_without_a_cost_are_counted():
    costs = {("Sí", "No"): 5}
    assert "Comete 2 de esos errores" in said(cl.report(*rows(4, 1, 2, 5), costs=costs))
    assert "gratis" not in said(cl.report(*rows(4, 1, 2, 5), costs={**costs, ("No", "Sí"): 0}))


def test_the_printed_threshold_gives_the_promised_cost():
    true, scores = [0, 0, 1, 1], [0.1, 0.33331, 1 / 3 + 4e-11, 0.9]
    options = {"scores": scores, "costs": {(1, 0): 5, (0, 1): 1}}
    printed = re.search(r"desde el umbral ([\d.]+),", said(cl.report(true, **options)))[1]
    assert printed == "0.33333"
    assert cl.report(true, threshold=float(printed), **options).metrics["expected_cost"].value == 0


def test_confidence_among_three_classes_is_told_from_probability():
    true = ["a", "b", "c"] * 4
    confidence = [0.4, 0.9, 0.45, 0.95, 0.5, 0.6] * 2
    assert "Parecen la confianza" in said(cl.report(true, true, scores=confidence, positive="a"))
    probability = [0.9, 0.1, 0.45, 0.4, 0.2, 0.3] * 2
    assert "contradicen" not in said(cl.report(true, true, scores=probability, positive="a"))


def test_slightly_inverted_scores_are_flagged_when_the_rows_leave_no_doubt():
    true, scores = simulated(n=4000, separation=-0.25)
    report = cl.report(true, scores=scores)
    assert 0.4 < report.metrics["roc_auc"].value < 0.5
    assert "no sea la de «1»" in said(report)


def test_the_threshold_does_not_move_the_intervals_of_the_scores():
    true, scores = simulated()
    low, high = (cl.report(true, scores=scores, threshold=t).metrics for t in (0.2, 0.7))
    assert low["brier_score"].low == high["brier_score"].low


def test_macro_averages_say_what_they_do_with_a_class_never_predicted():
    report = cl.report(list("aabbcc"), list("aabbbd"))
    assert report.metrics["precision"].value == pytest.approx((1 + 2 / 3 + 0) / 3)
    assert "nunca se predice cuenta como 0" in said(report)


def test_the_comparison_names_the_better_model_even_where_lower_is_better():
    true, weak = simulated(separation=0.5)
    _, strong = simulated(separation=3)
    costs = {(1, 0): 5, (0, 1): 1}
    report = cl.report(true, scores=weak, scores_b=strong, costs=costs)
    assert re.search(r"El modelo B es mejor en exactitud, .*coste medio y AUC\.", said(report))
    assert "A es mejor" not in said(report)
    raw = cl.mcnemar(true, weak >= 0.5, strong >= 0.5).pvalue
    assert raw < report.to_dict()["comparison"]["accuracy"]["pvalue"] <= 5 * raw


def test_equal_models_are_inconclusive():
    true, p = simulated()
    assert "modelo B: no concluyente" in said(cl.report(true, scores=p, scores_b=p))


def test_repeating_rows_within_groups_adds_no_certainty():
    true, p = simulated(100)
    repeated = {"y_true": np.repeat(true, 9), "scores": np.repeat(p, 9)}
    once = cl.report(true, scores=p).metrics
    grouped = cl.report(**repeated, groups=np.repeat(np.arange(100), 9)).metrics
    for name in ("accuracy", "f1", "roc_auc", "brier_score"):
        width = once[name].high - once[name].low
        assert grouped[name].high - grouped[name].low == pytest.approx(width, rel=0.15)


def test_the_same_data_give_the_same_report():
    true, p = simulated()
    assert cl.report(true, scores=p).to_html() == cl.report(true, scores=p).to_html()
    assert cl.report(true, scores=p).to_dict() != cl.report(true, scores=p, rng=1).to_dict()


def test_a_hundred_classes_stay_readable():
    rng = np.random.default_rng(0)
    true = rng.integers(0, 100, 3000)
    report = cl.report(true, np.where(rng.random(3000) < 0.7, true, (true + 1) % 100))
    lines = str(report).splitlines()
    assert len(lines) < 120
    assert max(map(len, lines)) <= 100
    assert "La matriz completa (100 clases)" in report.to_html()


@pytest.mark.parametrize(
    "options",
    [
        {"y_true": [1], "y_pred": [1]},
        {"y_true": ["a"], "y_pred": ["a"]},
        {"y_true": [0, 0], "scores": [0.2, 0.7], "scores_b": [0.1, 0.1], "costs": {(0, 1): 1}},
        {"y_true": [0, 0, 1], "scores": [0.2, 0.7, 0.0], "scores_b": [0.5] * 3},
        {"y_true": [True, False], "scores": [[0.2, 0.8], [0.6, 0.4]]},
        {"y_true": list("aab"), "y_pred": list("acb"), "scores": [0.9, 0.2, 0.1], "positive": "a"},
        {
            "y_true": list("abc"),
            "y_pred": list("abb"),
            "y_pred_b": list("aaa"),
            "groups": [1, 1, 2],
        },
        {"y_true": [0, 1], "y_pred": [0, 0], "scores": [0.9, 0.1], "costs": {(0, 1): 9, (1, 0): 1}},
    ],
)
def test_degenerate_samples_give_a_report_without_nan(options):
    report = cl.report(**options)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["n"] == len(options["y_true"])
    assert not re.search(r"\b(nan|inf)\b", str(report) + report.to_html())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "predicciones o probabilidades"),
        ({"y_pred": TRUE[1:]}, "longitudes"),
        ({"y_pred": P_ILL}, "parece una probabilidad"),
        ({"y_pred": TRUE, "positive": "malo"}, "ninguna de las clases"),
        ({"y_pred": TRUE, "threshold": 0.3}, "El umbral necesita"),
        ({"scores": P_ILL * 100, "positive": "sano"}, "0.5 no es un corte natural"),
        ({"scores": P_ILL, "positive": "sano", "threshold": 50}, "no puede ser 50"),
        ({"scores": P_ILL, "positive": "sano", "threshold": math.nan}, "número finito"),
        ({"scores": np.c_[P_ILL, 1 - P_ILL]}, "No se sabe a qué clase"),
        ({"y_pred": TRUE, "costs": {("malo", "sano"): 1}}, "'malo'"),
        ({"y_pred": TRUE, "costs": {("enfermo", "sano"): -1}}, "fallar no sale más caro"),
        ({"y_pred": {"a": TRUE}, "scores": P_ILL}, "diccionarios"),
        ({"y_pred": {"a": TRUE, "b": TRUE[1:]}}, r"y_pred\['b'\] tiene 6"),
        ({"y_pred": {}}, "predicciones o probabilidades"),
        ({"y_pred": TRUE, "counts": [0.5] * 7}, "enteros"),
        ({"y_pred": TRUE, "level": 95}, "entre 0 y 1"),
        ({"y_pred": TRUE, "metric": cl.roc_auc}, "hacen falta las probabilidades"),
        ({"y_pred": ["leve", *TRUE[1:]], "ordinal": True}, "en qué orden"),
        ({"y_pred": [label.upper() for label in TRUE]}, "mayúsculas"),
    ],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        cl.report(TRUE, **options)


def test_saving_never_overwrites_the_file_that_was_read(tmp_path):
    source = tmp_path / "datos.csv"
    source.write_text("real,pred\n1,1\n0,1\n")
    report = cl.report(cl.read_predictions(source))
    with pytest.raises(ValueError, match="archivo de entrada"):
        report.to_html(source)
    assert report.to_html(tmp_path / "a.html") == (tmp_path / "a.html").read_text("utf-8")


def test_the_report_keeps_its_positive_class_however_it_is_named():
    report = cl.report(TRUE, TRUE[::-1], pos_label="enfermo")
    assert cl.recall(report.matrix) == report.metrics["recall"].value == 0


def test_a_proportion_has_one_interval_at_any_level_and_seed():
    exact = cl.proportion_interval(12, 15, level=0.9)
    for rng in (0, 1):
        found = cl.report(*rows(12, 3, 8, 77), positive="Sí", level=0.9, rng=rng).metrics["recall"]
        assert (found.low, found.high, found.reference) == (exact.low, exact.high, exact.reference)
    assert "95" not in said(cl.report(*rows(12, 3, 8, 77), level=0.9)).partition("Cómo se")[
        0
    ].replace("0.95", "")


def test_one_stray_prediction_does_not_widen_the_intervals():
    true = np.arange(20_000) % 2
    answers = np.r_[2, np.where(np.arange(1, 20_000) % 20 < 2, 1 - true[1:], true[1:])]
    assert cl.report(true, answers).metrics["balanced_accuracy"].width < 0.01


def test_a_matrix_counts_and_rows_give_the_same_report():
    expected = cl.report(*rows(12, 3, 8, 77), positive="Sí").to_dict()
    cm = cl.confusion_matrix(*rows(12, 3, 8, 77), positive="Sí")
    assert cl.report(cm).to_dict() == expected
    assert cl.report(*rows(1, 1, 1, 1), counts=[12, 3, 8, 77], positive="Sí").to_dict() == expected


def test_ordinal_classes_keep_their_order_and_get_a_weighted_kappa():
    order = ["bajo", "medio", "alto"]
    true, answers = order * 10, ["bajo", "alto", "alto"] * 5 + order * 5
    report = cl.report(true, answers, labels=order, ordinal=True)
    expected = sk.cohen_kappa_score(true, answers, labels=order, weights="quadratic")
    assert report.metrics["weighted_kappa"].value == pytest.approx(expected)
    assert report.to_dict()["labels"] == order


@pytest.mark.parametrize("declared", [False, True])
def test_the_order_of_a_models_classes_is_never_taken_for_the_scale(declared):
    order = ["bajo", "medio", "alto"]
    true, answers = order * 10, ["bajo", "alto", "alto"] * 5 + order * 5
    classes = np.unique(order)
    table = 0.1 + 0.7 * (np.array(answers)[:, None] == classes)
    given = pd.Categorical(true, order, ordered=True) if declared else true
    for labels in [classes, *[classes.tolist()] * declared]:
        with pytest.raises(ValueError, match=r"en qué orden.*columns=modelo.classes_"):
            cl.report(given, answers, table, labels=labels, ordinal=True)
        with pytest.raises(ValueError, match="en qué orden"):
            cl.kappa(cl.confusion_matrix(given, answers, labels=labels), weights="linear")
    named = pd.DataFrame(table, columns=classes)
    report = cl.report(given, answers, named, labels=None if declared else order, ordinal=True)
    expected = sk.cohen_kappa_score(true, answers, labels=order, weights="quadratic")
    assert report.metrics["weighted_kappa"].value == pytest.approx(expected)


def test_named_models_are_ranked_and_each_keeps_its_own_figures():
    true, strong = simulated(separation=3)
    scores = {"flojo": simulated(separation=0.5)[1], "fuerte": strong, "gemelo": strong**1.05}
    report = cl.report(true, {"regla": 0 * true}, scores)
    assert set(report.ranking.tied) == {"fuerte", "gemelo"}
    assert "Quedan por detrás «flojo» y «regla»" in report.findings[0]
    assert report.models["fuerte"] == cl.report(true, scores=strong).metrics | {
        key: report.models["fuerte"][key]
        for key in ("precision", "mcc")  # su trivial es NaN
    }
    by_auc = cl.report(true, scores=scores, metric=cl.roc_auc).ranking
    assert by_auc.values["flojo"] == pytest.approx(sk.roc_auc_score(true, scores["flojo"]))


def test_a_cross_validation_gives_the_intervals_of_the_procedure():
    X, y = load_iris(return_X_y=True)
    models = {"bayes": GaussianNB(), "azar": DummyClassifier()}
    result = cl.cross_evaluate(models, X[:, :2], y == 2, metrics=[cl.accuracy, cl.roc_auc], rng=0)
    report = cl.report(result)
    found, expected = report.metrics["accuracy"], result.interval("bayes", cl.accuracy)
    assert (found.low, found.high) == (expected.low, expected.high)
    assert report.comparison["accuracy"].low == result.compare("bayes", "azar", cl.accuracy).low
    assert "hablan del procedimiento" in said(report)
    assert "toman por fijas" in said(cl.report(result.predictions))
    with pytest.raises(ValueError, match=r"resultado\.predictions"):
        cl.report(result, level=0.9)


def test_a_procedure_is_judged_by_a_metric_that_the_trivial_model_has():
    X, y = load_iris(return_X_y=True)
    result = cl.cross_evaluate(GaussianNB(), X, y, metrics=[cl.mcc, cl.kappa], rng=0)
    assert cl.report(result).findings[0].startswith("En kappa, mejora a")


@pytest.fixture(scope="module")
def guessing():
    """Un procedimiento que responde al azar, con un 30 % de positivos."""
    y = (np.arange(200) % 10 < 3).astype(int)
    model, metrics = DummyClassifier(strategy="stratified", random_state=0), [cl.recall, cl.f1]
    return cl.cross_evaluate(model, np.zeros((200, 1)), y, metrics=metrics, level=0.9, rng=0)


def test_a_procedure_must_beat_the_best_constant_answer(guessing):
    report = cl.report(guessing)
    assert report.findings[0].startswith("En F1, no mejora a responder siempre «1»")
    assert report.metrics["f1"].baseline == pytest.approx(2 * 0.3 / 1.3)
    assert "(para F1, «1», la que más logra)" in said(report)


def test_a_procedure_keeps_the_class_that_was_measured(guessing):
    with pytest.raises(ValueError, match="clase positiva"):
        cl.report(guessing, positive=0)
    same = cl.report(guessing, positive=1, level=0.9, metric=cl.f1, labels=[1, 0])
    assert same.table().equals(cl.report(guessing).table())


def test_a_cross_validation_without_intervals_keeps_its_level():
    X, y = load_iris(return_X_y=True)
    result = cl.cross_evaluate(GaussianNB(), X, y, intervals=False, level=0.9, rng=0)
    assert cl.report(result).metrics["accuracy"].level == 0.9


def test_the_class_order_does_not_rename_columns_called_0_and_1():
    true = [int(label == "enfermo") for label in TRUE]
    report = cl.report(true, scores=pd.DataFrame({0: 1 - P_ILL, 1: P_ILL}), labels=[1, 0])
    assert report.metrics["roc_auc"].value == pytest.approx(sk.roc_auc_score(true, P_ILL))


def test_says_whose_the_unnamed_columns_were_taken_to_be():
    report = cl.report(TRUE, scores=np.c_[1 - P_ILL, P_ILL], labels=["sano", "enfermo"])
    assert "se han tomado como las de «sano» y «enfermo»" in said(report)


def test_the_display_order_is_not_taken_for_that_of_predict_proba():
    true = ["bajo", "medio", "alto"] * 10
    scores = pd.get_dummies(true) * 0.7 + 0.1
    with pytest.raises(ValueError, match="Ponles nombre"):
        cl.report(true, scores=scores.to_numpy(), labels=true[:3])
    for fine in (scores, scores[true[:3]].to_numpy()):
        assert cl.report(true, scores=fine, labels=true[:3]).metrics["accuracy"].value == 1


def test_a_significance_level_is_not_taken_for_a_confidence_level():
    with pytest.raises(ValueError, match=r"indica 0\.95"):
        cl.report(TRUE, TRUE, level=0.05)
    with pytest.raises(ValueError, match=r"indica 0\.99"):
        cl.by_subgroup(TRUE, TRUE, list("abababa"), level=0.01)


def test_a_bare_matrix_is_told_how_to_come_in():
    with pytest.raises(ValueError, match="ConfusionMatrix"):
        cl.report(sk.confusion_matrix(TRUE, TRUE))


def test_the_methods_name_no_interval_that_was_not_given():
    true = [0, 1] * 20
    methods = cl.report(true, {"bueno": true, "fijo": [0] * 40}).methods
    assert methods.split("\n")[0].count("precisión") == 1


def test_a_gap_between_subgroups_is_not_shown_as_two_paired_models():
    text = str(cl.by_subgroup(TRUE, TRUE, list("abababa")).gap("a", "b"))
    assert "independientes" in text
    assert "modelo" not in text


def test_the_curves_of_one_class_say_whose_weakest_it_is():
    true = list("abc") * 10
    scores = pd.DataFrame(0.1 + 0.7 * np.tile(np.eye(3), (10, 1)), columns=list("abc"))
    report = cl.report(true, scores={"uno": scores, "otro": scores})
    assert "la clase más débil de los modelos «uno» y «otro»" in report.to_html()


def test_costs_may_come_inside_the_metric_that_ranks_the_models():
    costs = {("Sí", "No"): 5, ("No", "Sí"): 1}
    inside = cl.report(*rows(12, 3, 8, 77), metric=partial(cl.expected_cost, costs=costs))
    assert inside.to_dict() == cl.report(*rows(12, 3, 8, 77), costs=costs).to_dict()


def test_each_model_may_bring_its_columns_in_its_own_order():
    true = list("abc") * 20
    table = pd.get_dummies(true) * 0.2 + 0.8 * np.random.default_rng(0).dirichlet([1] * 3, 60)
    report = cl.report(true, scores={"uno": table, "otro": table[list("cab")].assign(d=0.0)})
    assert report.comparison["roc_auc"].difference == 0
    assert report.table().loc["uno"].equals(report.table().loc["otro"])


def test_progress_shows_while_a_slow_metric_is_still_running(capsys, monkeypatch):
    monkeypatch.setattr("course_lib.progress._DELAY", 0.2)
    shown = []

    def slow_interval(*args, **options):
        while not any(shown) and len(shown) < 200:
            time.sleep(0.05)
            shown.append("Métricas" in capsys.readouterr().err)
        return cl.interval(*args, **options)

    monkeypatch.setattr("course_lib.reporting.measuring.interval", slow_interval)
    cl.report([0, 1] * 10, scores=np.linspace(0.1, 0.9, 20))
    assert any(shown)
