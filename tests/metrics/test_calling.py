"""Cómo se llama a una métrica, y cómo la aplica el paquete a una pila."""

import inspect
import pickle
from functools import partial

import numpy as np
import pytest

import course_lib as cl
from course_lib.metrics import bind, evaluate, higher_is_better, metric_name
from tests.strategies import AVERAGED, OVERALL, PER_CLASS

MEDICAL = cl.ConfusionMatrix([[12, 3], [8, 77]], labels=["enfermo", "sano"])


@pytest.mark.parametrize("metric", PER_CLASS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "positive=.*average=.*'enfermo', 'sano'"),
        ({"positive": "Enfermo"}, "'Enfermo' no es ninguna.*'enfermo', 'sano'"),
        ({"positive": 1}, "no es ninguna"),
        ({"positive": "sano", "average": "macro"}, "no los dos"),
        ({"average": "binary"}, "'binary' no existe"),
        ({"average": "samples"}, "multilabel_counts"),
    ],
)
def test_the_positive_class_is_never_guessed(metric, options, cause):
    with pytest.raises(ValueError, match=cause):
        metric(MEDICAL, **options)


@pytest.mark.parametrize("metric", OVERALL + PER_CLASS)
def test_labels_in_place_of_a_matrix_get_the_remedy(metric):
    with pytest.raises(TypeError, match=r"confusion_matrix\(y_true, y_pred\)"):
        metric([0, 1], [0, 1])


@pytest.mark.parametrize("beta", [0, -1, np.inf, np.nan])
def test_beta_is_positive(beta):
    with pytest.raises(ValueError, match="beta"):
        cl.fbeta(MEDICAL, beta=beta, positive="enfermo")


def test_help_shows_the_signature_that_users_call():
    assert list(inspect.signature(cl.recall).parameters) == ["cm", "positive", "average"]
    assert list(inspect.signature(cl.fbeta).parameters) == ["cm", "beta", "positive", "average"]
    assert "c.tp / (c.tp + c.fn)" in inspect.getsource(cl.recall)


@pytest.mark.parametrize("metric", OVERALL + AVERAGED)
def test_metrics_return_floats_and_can_travel_to_a_worker(metric):
    value = pickle.loads(pickle.dumps(metric))(MEDICAL)
    assert type(value) is float
    assert value == metric(MEDICAL)


@pytest.mark.parametrize(
    "metric",
    [
        lambda cm: cl.recall(cm) + cl.specificity(cm) - 1,
        lambda cm: min(cl.recall(cm), cl.specificity(cm)),
        lambda cm: np.mean([cl.recall(cm), cl.specificity(cm)]),
        lambda cm: cm.counts[0, 0] / cm.counts[0].sum(),
        lambda cm: np.trace(cm.counts) / cm.counts.sum(),
        lambda cm: cm.count(1, 1) / cm.counts.sum(),
    ],
)
@pytest.mark.parametrize("size", [1, 2, 50])
def test_a_function_written_for_one_matrix_works_on_a_stack(metric, size):
    stack = cl.ConfusionMatrix(np.random.default_rng(0).integers(1, 30, size=(size, 2, 2)))
    expected = [metric(stack[i]) for i in range(size)]
    np.testing.assert_allclose(evaluate(metric, stack), expected)


def test_a_metric_is_a_function_that_returns_one_number():
    with pytest.raises(ValueError, match="un solo número"):
        evaluate(lambda cm: cm.diagonal, MEDICAL)
    with pytest.raises(TypeError, match="no 'accuracy'"):
        bind("accuracy", {})


@pytest.mark.parametrize("cm", [MEDICAL, MEDICAL.with_counts(np.array([[15, 0], [85, 0]]))])
def test_the_direction_of_each_metric(cm):
    lower = [m for m in OVERALL + AVERAGED if not higher_is_better(m, cm)]
    assert {getattr(m, "func", m) for m in lower} == {cl.error_rate, cl.false_positive_rate}
    assert not higher_is_better(partial(cl.expected_cost, costs={("enfermo", "enfermo"): -1}), cm)
    with pytest.raises(ValueError, match="no cambia"):
        higher_is_better(lambda cm: cm.total, cm)


def test_names():
    assert metric_name(partial(cl.fbeta, beta=0.5, average="macro")) == "F0.5 (macro)"
    assert metric_name(partial(cl.f1, positive=0)) == "F1 de «0»"


@pytest.mark.parametrize("cap", [np.minimum, np.maximum])
def test_a_function_that_mixes_the_stack_is_caught_at_its_extremes(cap):
    # Con una sola matriz no recorta nada. En la pila solo cambia la segunda, que no es la primera,
    # la última ni la de en medio.
    def metric(cm):
        accuracy = np.asarray(cl.accuracy(cm))
        return np.where(accuracy == 0.5, 0.5, cap(accuracy, accuracy.mean()))

    counts = np.ones((12, 2, 2), dtype=int)
    counts[1] = np.eye(2) if cap is np.minimum else 1 - np.eye(2)
    stack = cl.ConfusionMatrix(counts)
    np.testing.assert_array_equal(evaluate(metric, stack), cl.accuracy(stack))


def test_an_empty_stack_has_no_values():
    assert evaluate(lambda cm: 1, MEDICAL.with_counts(np.empty((0, 2, 2)))).shape == (0,)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "merit",
    [
        lambda cm: cl.recall(cm) / cl.false_positive_rate(cm),
        lambda cm: -abs(cl.recall(cm) - cl.specificity(cm)),
        lambda cm: -abs(cl.recall(cm) - 0.95),
        lambda cm: int(cm.diagonal.prod()) / int(cm.counts[0, 1] * cm.counts[1, 0]),
        lambda cm: -abs(cl.false_positive_rate(cm) - 0.05),
        lambda cm: cl.precision(cm) if cl.recall(cm) >= 0.9 else 0,
        lambda cm: 100 * int(cm.counts[1, 1]) - 10 * int(cm.counts[0, 1]),
    ],
)
def test_the_direction_of_a_function_of_the_user(merit, sign):
    cm = cl.ConfusionMatrix([[77, 8], [3, 12]])
    assert higher_is_better(lambda m: sign * merit(m), cm) == (sign > 0)


@pytest.mark.parametrize("metric", [cl.recall, cl.specificity, cl.precision])
@pytest.mark.parametrize("target", [0.3, 0.5, 0.55])
def test_the_distance_to_a_middling_target_has_no_direction(metric, target):
    cm = cl.ConfusionMatrix([[77, 8], [3, 12]])
    with pytest.raises(ValueError, match=r"unas veces sube.*subject_to"):
        higher_is_better(lambda m: abs(metric(m) - target), cm)


@pytest.mark.parametrize("k", [2, 3, 12])
@pytest.mark.parametrize("metric", OVERALL + AVERAGED)
def test_the_direction_is_found_whatever_the_class_sizes(metric, k):
    rng = np.random.default_rng(k)
    for _ in range(20):
        cm = cl.ConfusionMatrix(np.diag(rng.geometric(rng.uniform(0.01, 1, k) ** 2)))
        assert higher_is_better(lambda m: metric(m), cm) == higher_is_better(metric, cm)


def test_with_one_class_the_direction_does_not_matter():
    assert higher_is_better(cl.accuracy, cl.ConfusionMatrix([[5]]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.accuracy(MEDICAL, positive="sano"), "positive= no existe.*accuracy"),
        (lambda: cl.recall(MEDICAL, positive="sano", pos_label="enfermo"), "misma opción"),
        (lambda: cl.roc_auc([0, 1], [0.1, 0.9], multi_class="ovr"), "average="),
        (lambda: cl.roc_auc([0, 1], [0.1, 0.9], 1), "por su nombre"),
        (lambda: cl.threshold_sweep([0, 1]), r"threshold_sweep\(y_true, scores\)"),
        (lambda: cl.top_k_accuracy([0, 1], np.eye(2)), "necesita la opción k="),
        (lambda: cl.fbeta(MEDICAL, positive="sano"), "necesita la opción beta="),
        (lambda: cl.expected_cost(MEDICAL), "necesita la opción costs="),
        (lambda: cl.interval(MEDICAL, random_state=0), "se pasa con rng="),
        (lambda: cl.interval(MEDICAL, lambda y_true, y_pred: 0), "«y_pred».*una sola matriz"),
        (lambda: cl.interval(MEDICAL, cl.roc_auc), r"interval\(y_true, scores"),
        (lambda: cl.interval(MEDICAL, rng=-1), "rng debe ser"),
        (lambda: cl.accuracy(cl.multilabel_counts([[1, 0]], [[1, 0]])), "varias etiquetas"),
        (lambda: cl.plots.confusion_matrix(MEDICAL.counts), "resultado de cl.confusion_matrix"),
    ],
)
def test_a_wrong_call_is_explained(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()
