import math
import tracemalloc
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import f1_score

import course_lib as cl
from course_lib.inference import intervals

MEDICAL = cl.ConfusionMatrix([[12, 3], [8, 77]], labels=["enfermo", "sano"])
COSTS = {("enfermo", "sano"): 5, ("sano", "enfermo"): 1}
RANGES = {
    cl.accuracy: (0, 1),
    cl.error_rate: (0, 1),
    cl.g_mean: (0, 1),
    cl.mcc: (-1, 1),
    cl.kappa: (-1, 1),
    partial(cl.precision, positive=1): (0, 1),
    partial(cl.specificity, positive=1): (0, 1),
    partial(cl.f1, average="macro"): (0, 1),
    partial(cl.expected_cost, costs={(1, 0): 5, (1, 1): -2}): (-2, 5),
}


def limits(found):
    return found.low, found.high


def noisy_matrix(classes, n):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=n)
    return cl.confusion_matrix(y, np.where(rng.random(n) < 0.9, y, rng.integers(classes, size=n)))


@pytest.mark.parametrize(("classes", "n"), [(10, 100), (100, 2000), (1000, 20_000)])
def test_accuracy_does_not_widen_with_the_number_of_classes(classes, n):
    cm = noisy_matrix(classes, n)
    exact = cl.proportion_interval(cm.diagonal.sum(), n, method="exact")
    found = cl.interval(cm, method="dirichlet", rng=0)
    assert limits(found) == pytest.approx(limits(exact), abs=0.06 * exact.width)


@pytest.mark.parametrize("y", [[1] * 15, [False] * 15, ["a"] * 15, [7] * 15, [0] * 7 + [1] * 8])
def test_fifteen_right_of_fifteen(y):
    found = cl.interval(cl.confusion_matrix(y, y), lambda cm: cl.accuracy(cm), rng=0)
    assert limits(found) == pytest.approx((0.782, 1), abs=0.02)


def test_three_positives_all_found():
    found = cl.interval(cl.ConfusionMatrix([[55, 2], [0, 3]]), cl.recall, method="dirichlet", rng=0)
    assert limits(found) == pytest.approx((0.292, 1), abs=0.04)


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_contains_the_estimate_and_stays_in_range(classes):
    rng = np.random.default_rng(0)
    metrics = {str(position): metric for position, metric in enumerate(RANGES)}
    for _ in range(25):
        chances = rng.dirichlet(np.full(classes**2, 0.2))
        counts = rng.multinomial(rng.integers(1, 40), chances).reshape(classes, classes)
        found = intervals(cl.ConfusionMatrix(counts), metrics, n_resamples=199, rng=rng)
        for each, (lowest, highest) in zip(found.values(), RANGES.values(), strict=True):
            if not math.isnan(each.value):
                assert lowest <= each.low <= each.value <= each.high <= highest, (counts, each)
                assert each.width > 0


@pytest.mark.parametrize("classes", [2, 6])
@pytest.mark.parametrize("method", ["dirichlet", "bootstrap"])
def test_a_lambda_for_one_matrix_gives_the_same_interval(classes, method):
    find = partial(cl.interval, noisy_matrix(classes, 80), method=method, n_resamples=199, rng=0)
    own = find(lambda cm: float(np.trace(cm.counts)) / cm.counts.sum())
    assert limits(own) == pytest.approx(limits(find(cl.accuracy)))


def test_lower_is_better_mirrors_higher_is_better():
    hits, errors = (cl.interval(MEDICAL, metric, rng=0) for metric in (cl.accuracy, cl.error_rate))
    assert limits(errors) == pytest.approx((1 - hits.high, 1 - hits.low))


def test_a_total_cost_keeps_the_size_of_the_test_set():
    mean = cl.interval(MEDICAL, cl.expected_cost, costs=COSTS, rng=0)
    total = cl.interval(MEDICAL, lambda cm: 5 * cm.counts[0, 1] + cm.counts[1, 0], rng=0)
    assert limits(total) == pytest.approx((100 * mean.low, 100 * mean.high))


def test_an_expensive_error_that_was_not_seen_still_counts():
    cm = cl.ConfusionMatrix(np.diag([40, 30, 30]))
    found = cl.interval(cm, cl.expected_cost, costs={(2, 1): 100}, n_resamples=20_000, rng=0)
    assert limits(found) == pytest.approx((0, 3.62), abs=0.1)


def test_an_infinite_ratio_has_a_finite_lower_limit():
    def likelihood_ratio(cm):
        return np.divide(cl.recall(cm), cl.false_positive_rate(cm))

    found = cl.interval(cl.ConfusionMatrix([[50, 0], [2, 18]]), likelihood_ratio, rng=0)
    assert 5 < found.low < 30
    assert found.value == found.high == math.inf


@pytest.mark.parametrize("method", ["dirichlet", "bootstrap"])
def test_an_undefined_value_has_no_limits_and_says_why(method):
    found = cl.interval(cl.ConfusionMatrix([[3, 0], [2, 0]]), cl.precision, method=method)
    assert np.isnan([found.value, found.low, found.high]).all()
    assert "No está definida" in repr(found)


def test_the_bootstrap_owns_up_to_undefined_and_constant_resamples():
    cm = cl.ConfusionMatrix([[59, 0], [0, 1]])
    found = cl.interval(cm, cl.recall, method="bootstrap", rng=0)
    assert limits(found) == (1, 1)
    assert "Se descartan" in found.notes[0]
    assert "no mide la incertidumbre" in found.notes[1]


def test_the_bootstrap_is_the_percentile_bootstrap_of_the_rows():
    # Los percentiles 2.5 y 97.5 de una binomial(100, 0.89) son 83 (por muy poco) y 95.
    found = cl.interval(MEDICAL, method="bootstrap", n_resamples=200_000, rng=0)
    assert limits(found) == pytest.approx((0.83, 0.95))


def test_several_metrics_share_draws_without_changing_each_other():
    metrics = {"a": cl.mcc, "b": partial(cl.f1, positive="enfermo")}
    together = intervals(MEDICAL, metrics, rng=3)
    for name, metric in metrics.items():
        assert limits(together[name]) == limits(cl.interval(MEDICAL, metric, rng=3))


def test_a_higher_level_is_wider():
    narrow, wide = (cl.interval(MEDICAL, cl.mcc, level=level, rng=0) for level in (0.8, 0.99))
    assert wide.low < narrow.low < narrow.high < wide.high
    assert "intervalo del 99 %" in repr(wide)


@pytest.mark.parametrize("method", ["dirichlet", "bootstrap"])
def test_memory_does_not_grow_with_the_resamples(method):
    cm, peaks = noisy_matrix(200, 20_000), []
    for n_resamples in (1000, 4000):
        tracemalloc.start()
        cl.interval(cm, method=method, n_resamples=n_resamples, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize("function", [cl.interval, cl.chance_test])
@pytest.mark.parametrize(
    ("cm", "message"),
    [
        (cl.confusion_matrix([0, 1], [0, 1], sample_weight=[2, 3]), "pesos o proporciones"),
        (cl.ConfusionMatrix([[0.4, 0.1], [0.1, 0.4]]), "pesos o proporciones"),
        (cl.ConfusionMatrix(np.ones((3, 2, 2))), "una sola matriz"),
        (cl.ConfusionMatrix([[0, 0], [0, 0]]), "ningún caso"),
        (cl.confusion_matrix([0, 1], [0, 1], groups=["a", "a"]), "un solo grupo"),
    ],
)
def test_matrices_that_do_not_count_independent_cases(function, cm, message):
    with pytest.raises(ValueError, match=message):
        function(cm, cl.accuracy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "bca"}, "'auto' o 'dirichlet' o 'bootstrap'"),
        ({"metric": cl.mcc, "n_resamples": 38}, "n_resamples=39 como mínimo"),
        ({"level": 1}, "level debe estar"),
        ({"level": 0}, "level debe estar"),
        ({"metric": cl.recall}, "positive="),
        ({"metric": cl.expected_cost, "costs": {("enferma", "sano"): 1}}, "'enferma'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        cl.interval(MEDICAL, **options)


def test_labels_in_place_of_a_matrix():
    with pytest.raises(TypeError, match="confusion_matrix"):
        cl.interval([0, 1], cl.accuracy)


@pytest.mark.parametrize("method", ["dirichlet", "bootstrap"])
@pytest.mark.parametrize("classes", [2, 6])
def test_every_batch_of_draws_keeps_the_number_of_cases(method, classes, monkeypatch):
    monkeypatch.setattr("course_lib.batches.BATCH_NUMBERS", 200)
    find = partial(cl.interval, noisy_matrix(classes, 80), method=method, n_resamples=199, rng=0)
    errors = find(lambda cm: cm.total - cm.diagonal.sum(axis=-1))
    assert limits(errors) == pytest.approx(80 * np.array(limits(find(cl.error_rate))))


@pytest.mark.parametrize("absent", [0, 1, 2])
def test_the_note_names_the_class_without_cases(absent):
    counts = 10 * np.eye(3, dtype=int)
    counts[absent] = 0
    found = cl.interval(cl.ConfusionMatrix(counts), cl.balanced_accuracy, n_resamples=39, rng=0)
    assert f"No hay casos reales de {absent}:" in found.notes[0]


def test_whole_floats_count_cases():
    floats = MEDICAL.with_counts(MEDICAL.counts.astype(float))
    assert cl.interval(floats, rng=0) == cl.interval(MEDICAL, rng=0)


def test_two_groups_are_enough():
    cm = cl.confusion_matrix([0, 1, 0, 1], [0, 1, 1, 0], groups=list("aabb"))
    assert limits(cl.interval(cm, method="bootstrap", rng=0)) == (0, 1)


@pytest.mark.parametrize(
    ("metric", "options", "successes", "total"),
    [
        (cl.accuracy, {}, 89, 100),
        (cl.error_rate, {}, 11, 100),
        (cl.f1, {"average": "micro"}, 89, 100),
        (cl.recall, {"average": "weighted"}, 89, 100),
        (cl.recall, {"positive": "enfermo"}, 12, 15),
        (cl.specificity, {"positive": "enfermo"}, 77, 85),
        (cl.precision, {"positive": "enfermo"}, 12, 20),
        (cl.negative_predictive_value, {"positive": "enfermo"}, 77, 80),
        (cl.false_positive_rate, {"positive": "enfermo"}, 8, 85),
    ],
)
def test_a_proportion_gets_clopper_pearson_with_or_without_draws(metric, options, successes, total):
    exact = cl.proportion_interval(successes, total)
    assert limits(cl.interval(MEDICAL, metric, **options)) == limits(exact)
    drawn = cl.interval(MEDICAL, metric, method="dirichlet", n_resamples=40_000, rng=0, **options)
    assert limits(drawn) == pytest.approx(limits(exact), abs=0.006)


def test_the_exact_interval_of_f1_is_the_one_that_the_draws_approach():
    find = partial(cl.interval, MEDICAL, cl.f1, positive="enfermo")
    drawn = find(method="dirichlet", n_resamples=40_000, rng=0)
    assert (find().method, *limits(find())) == pytest.approx(("exact", *limits(drawn)), abs=0.006)


@pytest.mark.parametrize(
    "metric", [cl.balanced_accuracy, cl.g_mean, partial(cl.f1, average="macro")]
)
def test_a_label_that_is_only_predicted_leaves_the_interval_alone(metric):
    found = cl.interval(
        cl.ConfusionMatrix([[9000, 999, 1], [1000, 9000, 0], [0, 0, 0]]), metric, rng=0
    )
    assert limits(found) == pytest.approx((0.8958, 0.9042), abs=0.0005)
    assert found.notes[0].startswith("No hay casos reales de 2:")


def test_a_class_without_cases_still_counts_for_a_cost():
    cm = cl.ConfusionMatrix([[30, 0], [0, 0]])
    found = cl.interval(cm, cl.expected_cost, costs={(1, 0): 10}, n_resamples=20_000, rng=0)
    assert (found.high, found.notes) == (pytest.approx(10 * (1 - 0.025 ** (1 / 30)), abs=0.05), ())


@pytest.mark.parametrize("classes", [30, 31, 80])
@pytest.mark.parametrize("own", [False, True])
def test_an_unseen_expensive_cell_is_found_with_any_number_of_classes(classes, own):
    cm = cl.ConfusionMatrix(np.diag(np.full(classes, 30)))
    cost = partial(cl.expected_cost, costs={(17, 4): 100})
    found = cl.interval(cm, (lambda m: 100 * m.counts[17, 4] / m.total) if own else cost, rng=0)
    assert limits(found) == pytest.approx(
        (0, 100 * cl.proportion_interval(0, cm.total).high), rel=0.1
    )


def test_the_bias_of_many_small_classes_is_taken_off_both_limits():
    # Cada clase: 8 aciertos y 2 errores. Al remuestrear, la media geométrica baja de 0.8 a 0.79.
    hits = np.eye(300, dtype=int)
    cm = cl.ConfusionMatrix(8 * hits + 2 * np.roll(hits, 1, axis=1))
    found = cl.interval(cm, cl.g_mean, n_resamples=399, rng=0)
    # La estimación tiene ese mismo sesgo, y el margen es 1.96 · √(0.8 · 0.2 / 2700) = 0.015.
    assert limits(found) == pytest.approx((0.81 - 0.015, 0.81 + 0.015), abs=0.004)


def recalls(cm):
    return cm.diagonal / cm.true_totals


@pytest.mark.parametrize("function", [cl.interval, lambda y, p, m: cl.compare(y, y, p, m)])
@pytest.mark.parametrize("classes", [2, 10])
@pytest.mark.parametrize(
    ("metric", "message"),
    [
        (lambda cm: recalls(cm).min(), "elige entre varios"),
        (lambda cm: recalls(cm).max(), "elige entre varios"),
        (lambda cm: abs(recalls(cm)[0] - recalls(cm)[1]), "elige entre varios"),
        (lambda cm: int(cm.counts[1, 1]) / int(cm.counts[1].sum()), "redondea"),
        (lambda cm: int(cm.counts[1, 1]) / cm.counts[1].sum(), "redondea"),
        (lambda cm: cm.counts.round().trace() / cm.counts.round().sum(), "redondea"),
    ],
)
def test_a_function_that_the_draws_would_get_wrong_is_refused(function, classes, metric, message):
    y = np.arange(300) % classes
    with pytest.raises(ValueError, match=message):
        function(y, np.where(np.arange(300) < 50, np.roll(y, 1), y), metric)


@pytest.mark.parametrize("classes", [2, 3, 200])
@pytest.mark.parametrize(
    "metric",
    [
        lambda cm: cl.mcc(cm),
        lambda cm: cl.f1(cm, average="macro") - 0.75,
        lambda cm: np.float32(cl.g_mean(cm)),
        lambda cm: recalls(cm)[0] - recalls(cm)[1],
        lambda cm: max(0, cl.kappa(cm)),
        lambda cm: round(cl.kappa(cm), 3),
    ],
)
def test_a_smooth_function_is_accepted(classes, metric):
    found = cl.interval(noisy_matrix(classes, 3000), metric, n_resamples=39, rng=0)
    assert found.low <= found.value < found.high


def test_a_function_declared_vectorized_gets_whole_stacks():
    shapes = set()

    def accuracy(cm):
        shapes.add(cm.stack_shape)
        return cm.diagonal.sum(axis=-1) / cm.total

    plain = cl.interval(MEDICAL, accuracy, n_resamples=99, rng=0)
    assert shapes == {()}
    assert cl.interval(MEDICAL, accuracy, vectorized=True, n_resamples=99, rng=0) == plain
    assert (99,) in shapes
    with pytest.raises(ValueError, match="un número por cada una"):
        cl.interval(MEDICAL, lambda cm: cm.diagonal.sum(), vectorized=True)


@pytest.mark.parametrize("metric", [cl.accuracy, cl.f1, cl.mcc])
def test_copies_of_a_row_in_one_group_add_no_information(metric):
    y, predicted = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [40, 6, 8, 26], axis=1)
    rows = np.repeat(np.arange(80), 10)
    copied = cl.interval(y[rows], predicted[rows], metric, groups=rows, n_resamples=9999, rng=0)
    plain = cl.interval(y, predicted, metric, n_resamples=9999, rng=0)
    assert limits(copied) == pytest.approx(limits(plain), abs=0.012)


def test_similar_groups_cost_little_width():
    rng = np.random.default_rng(0)
    y, groups = rng.integers(2, size=600), np.arange(600) // 20
    predicted = y ^ (rng.random(600) < 0.15)
    found = cl.interval(y, predicted, groups=groups)
    assert found.method == "korn-graubard"
    assert 1 < found.width / cl.interval(y, predicted).width < 1.25


def test_errors_spread_over_large_groups_rule_out_block_failures():
    y, groups = np.arange(4000) % 2, np.arange(4000) // 200
    predicted = y ^ (np.random.default_rng(0).random(4000) < 0.03)
    assert cl.interval(y, predicted, groups=groups).width < 1.25 * cl.interval(y, predicted).width


def test_errors_that_come_in_clumps_are_covered():
    rng, groups = np.random.default_rng(0), np.arange(2000) // 200
    y, error_rates = np.arange(2000) % 2, rng.beta(0.09, 1.41, (600, 10))  # De media, 0.06.
    found = [cl.interval(y, y ^ (rng.random(2000) < r[groups]), groups=groups) for r in error_rates]
    assert np.mean([0.94 in each for each in found]) > 0.91  # El 93 %, con su azar.


@pytest.mark.parametrize("misses", [10, 20, 21, 22])
@pytest.mark.parametrize(
    "metric", [cl.recall, lambda cm: cl.recall(cm), cl.mcc, cl.balanced_accuracy]
)
def test_a_class_seen_in_one_group_is_worth_about_one_case(metric, misses):
    rows = np.arange(1000)
    y = (rows < 100).astype(int)
    predicted = y ^ np.where(y, rows < misses, rows % 10 == 0)
    found = cl.interval(y, predicted, metric, groups=rows // 100, n_resamples=199, rng=0)
    assert found.width > 4 * cl.interval(y, predicted, metric, n_resamples=199, rng=0).width


def test_groups_without_errors_count_as_one_case_each():
    y, groups = np.arange(600) % 2, np.arange(600) // 20
    assert cl.interval(y, y, groups=groups).low == pytest.approx(0.025 ** (1 / 30), abs=0.012)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.interval(MEDICAL, groups=[0, 1]), "se indican en confusion_matrix"),
        (lambda: cl.interval(MEDICAL, cl.roc_auc), r"interval\(y_true, scores, cl.roc_auc\)"),
        (lambda: cl.interval([0, 1], [0, 1], f1_score), "una sola matriz"),
        (lambda: cl.interval(MEDICAL, "f1"), "una función"),
        (lambda: cl.interval(MEDICAL, cl.f1, "enfermo"), "por su nombre"),
        (lambda: cl.interval(MEDICAL, random_state=0), "rng="),
    ],
)
def test_slips_get_a_remedy(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_a_class_with_a_single_hit_does_not_blow_up_the_interval():
    found, recall = cl.interval(cl.ConfusionMatrix([[500, 0], [8, 1]]), cl.g_mean, rng=0), (1, 9)
    assert limits(found) == pytest.approx(
        np.sqrt(limits(cl.proportion_interval(*recall))), abs=0.03
    )


def test_a_metric_may_be_any_callable():
    @dataclass
    class Scaled:
        factor: float

        def __call__(self, cm):
            return self.factor * cl.mcc(cm)

    assert cl.interval(MEDICAL, Scaled(2), n_resamples=39).value == 2 * cl.mcc(MEDICAL)
