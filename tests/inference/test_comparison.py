from functools import partial

import numpy as np
import pytest
from scipy import stats

import course_lib as cl
from course_lib.inference import comparisons


def rows(both, only_a, only_b, neither):
    """La verdad y dos predicciones con esta tabla de aciertos."""
    sizes = [both, only_a, only_b, neither]
    y = np.arange(sum(sizes)) % 2
    return y, y ^ np.repeat([0, 0, 1, 1], sizes), y ^ np.repeat([0, 1, 0, 1], sizes)


def mid_p(only_a, only_b):
    """El p-valor medio de McNemar, con la fórmula de Fagerland et al. (2013)."""
    exact = stats.binomtest(only_a, only_a + only_b).pvalue
    return exact - stats.binom.pmf(only_a, only_a + only_b, 0.5) / (1 + (only_a == only_b))


@pytest.mark.parametrize(
    ("method", "statistic", "pvalue"),
    [("chi2", 17.356, 3.0993e-05), ("corrected", 16.818, 4.1146e-05)],
)
def test_agresti_1990(method, statistic, pvalue):
    found = cl.mcnemar(*rows(794, 150, 86, 570), method=method)
    assert (found.only_a, found.only_b) == (150, 86)
    assert (found.statistic, found.pvalue) == pytest.approx((statistic, pvalue), rel=5e-5)


@pytest.mark.parametrize(("only_a", "only_b"), [(150, 86), (0, 1), (2, 9), (4, 4), (4, 5)])
def test_mcnemar_is_exact_by_default(only_a, only_b):
    expected = stats.binomtest(only_a, only_a + only_b).pvalue
    assert cl.mcnemar(*rows(5, only_a, only_b, 5)).pvalue == pytest.approx(expected)


@pytest.mark.parametrize("method", ["exact", "chi2", "corrected"])
def test_two_models_wrong_on_the_same_rows(method):
    assert cl.mcnemar(*rows(20, 0, 0, 5), method=method).pvalue == 1


@pytest.mark.parametrize("metric", [cl.accuracy, cl.f1, cl.mcc])
def test_identical_predictions_do_not_prove_a_tie(metric):
    found = cl.compare(*rows(20, 0, 0, 5), metric=metric, rng=0)
    assert (found.difference, found.pvalue) == (0, 1)
    assert found.low < -0.05 < 0.05 < found.high
    assert "No concluyente" in repr(found)


def test_the_difference_is_a_minus_b_also_for_a_cost():
    found = cl.compare(*rows(40, 30, 0, 0), metric=cl.expected_cost, costs={(1, 0): 7}, rng=0)
    assert found.low < found.difference == -1.5 < found.high < 0
    assert found.pvalue == 1 / 2001
    assert "mínimo posible" in repr(found)


def test_copies_of_a_row_in_one_group_add_no_evidence():
    groups = np.repeat(np.arange(40), 10)
    copies = [column[groups] for column in rows(28, 7, 2, 3)]
    assert cl.compare(*copies, rng=0).pvalue < 0.01
    grouped = cl.compare(*copies, groups=groups, n_resamples=40_000, rng=0)
    assert grouped.pvalue == pytest.approx(mid_p(7, 2), abs=0.015)


def test_many_classes_and_text_labels():
    y = np.array([f"c{i % 60}" for i in range(600)])
    a, b = (np.where(np.arange(600) < wrong, np.roll(y, 7), y) for wrong in (60, 180))
    found = cl.compare(y, a, b, metric=cl.recall, average="macro", rng=0)
    assert 0.14 < found.low < found.difference == pytest.approx(0.2)
    assert found.high < 0.26


def test_an_undefined_metric_gives_no_verdict():
    found = cl.compare([1, 1, 0], [0, 0, 0], [1, 0, 0], metric=cl.precision)
    assert np.isnan([found.difference, found.low, found.high, found.pvalue]).all()
    assert "no está definida" in found.notes[0]


def test_bad_input():
    with pytest.raises(ValueError, match="pred_b tiene 1"):
        cl.mcnemar([0, 1], [0, 1], [0])
    with pytest.raises(ValueError, match="groups tiene 1"):
        cl.compare([0, 1], [0, 1], [0, 1], groups=[0])
    with pytest.raises(ValueError, match="parece una probabilidad"):
        cl.compare([0, 1], [0.2, 0.7], [0, 1])


def test_one_disagreement_gives_a_chi_squared_of_one():
    found = cl.mcnemar(*rows(5, 1, 0, 5), method="chi2")
    assert (found.statistic, found.pvalue) == pytest.approx((1, 2 * stats.norm.sf(1)))


@pytest.mark.parametrize(("method", "warns"), [("dirichlet", True), ("bootstrap", False)])
@pytest.mark.parametrize("absent", [0, 1, 2])
def test_a_class_without_cases_is_named(method, warns, absent):
    y = np.repeat(np.delete([0, 1, 2], absent), 10)
    options = {"metric": cl.balanced_accuracy, "labels": range(3), "n_resamples": 39, "rng": 0}
    found = cl.compare(y, y, np.roll(y, 2), method=method, **options)
    assert (f"No hay casos reales de {absent}:" in repr(found)) == warns


def test_two_infinite_values_have_no_difference():
    y = [0, 0, 1, 1]
    found = cl.compare(y, y, y, metric=lambda cm: np.divide(1, cl.error_rate(cm)), rng=0)
    assert np.isnan([found.low, found.high, found.pvalue]).all()


@pytest.mark.parametrize(
    ("only_a", "only_b", "expected"),
    [(5, 0, 2 / 32), *((a, b, mid_p(a, b)) for a, b in [(2, 9), (40, 25), (4, 5), (4, 4)])],
)
def test_comparing_accuracies_is_mcnemars_mid_p_test(only_a, only_b, expected):
    columns = rows(300, only_a, only_b, 30)
    assert cl.compare(*columns).pvalue == pytest.approx(expected)
    drawn = cl.compare(*columns, method="dirichlet", n_resamples=20_000, rng=0)
    assert drawn.pvalue == pytest.approx(expected, abs=0.006)
    assert drawn.difference == pytest.approx((only_a - only_b) / len(columns[0]))


def test_the_mid_p_keeps_the_level_and_finds_more_than_the_exact_test():
    # Sin simular: cada reparto de hasta 24 desacuerdos, con su probabilidad.
    wins, losses = np.array([(a, n - a) for n in range(25) for a in range(n + 1)]).T
    tables = [rows(40, a, b, 5) for a, b in zip(wins, losses, strict=True)]
    mid = np.array([cl.compare(*table).conclusive for table in tables])
    exact = np.array([cl.mcnemar(*table).pvalue <= 0.05 for table in tables])

    def chance(mean_wins, mean_losses):
        return stats.poisson.pmf(wins, mean_wins) * stats.poisson.pmf(losses, mean_losses)

    assert max(chance(mean, mean) @ mid for mean in (1, 2, 3, 5, 7)) < 0.05
    assert chance(9, 2) @ mid > 1.15 * (chance(9, 2) @ exact)


def test_fay_and_lumbard_as_in_r():
    # exact2x2::mcnemarExactDP(x = 1, m = 14, n = 30)
    found = cl.compare(*rows(9, 1, 13, 7))
    assert (found.low, found.high) == pytest.approx((-0.6080, -0.1313), abs=0.001)


@pytest.mark.parametrize("classes", [2, 50])
def test_mcnemar_does_not_depend_on_the_classes_or_on_the_metric_that_counts_hits(classes):
    y = np.arange(200) % classes
    a, b = (
        np.where(wrong, (y + 1) % classes, y)
        for wrong in (np.arange(200) < 1, np.arange(200) > 190)
    )
    metrics = [cl.accuracy, cl.error_rate, partial(cl.f1, average="micro")]
    assert [cl.compare(y, a, b, m).pvalue for m in metrics] == pytest.approx([mid_p(1, 9)] * 3)


def test_a_recall_is_compared_on_the_positives_alone():
    y, b = ["sí"] * 15 + ["no"] * 15, ["no"] * 5 + ["sí"] * 20 + ["no"] * 5
    assert cl.compare(y, y, b, cl.recall, pos_label="sí").pvalue == 0.0625
    own = cl.compare(y, y, b, lambda cm: cl.recall(cm), positive="sí", rng=0)
    assert own.pvalue == pytest.approx(0.0625, abs=0.015)


@pytest.mark.parametrize("method", ["auto", "bootstrap"])
@pytest.mark.parametrize("metric", [cl.accuracy, cl.f1])
def test_the_interval_leaves_out_zero_only_when_the_test_is_conclusive(metric, method):
    found = [cl.compare(*rows(30, n, 3, 4), metric, method=method, rng=n) for n in range(0, 20, 2)]
    assert all(each.conclusive or each.low <= 0 <= each.high for each in found)
    assert (found[0].conclusive, found[-1].low > 0) == (False, True)


@pytest.mark.parametrize("metric", [cl.accuracy, cl.f1])
def test_winning_in_every_one_of_thirty_unequal_groups_is_conclusive(metric):
    sizes = np.geomspace(10, 300, 30).astype(int)
    groups, place = np.repeat(np.arange(30), sizes), np.concatenate([np.arange(n) for n in sizes])
    y = np.arange(len(groups)) % 2
    found = cl.compare(y, y ^ (place % 10 == 0), y ^ (place % 10 < 2), metric, groups=groups, rng=0)
    assert found.at_floor
    assert found.low > 0


def test_five_groups_cannot_show_a_difference():
    y = np.arange(500) % 2
    found = cl.compare(y, y, y ^ (np.arange(500) % 3 == 0), groups=np.arange(500) // 100, rng=0)
    assert (found.pvalue, found.low <= 0) == (pytest.approx(2 / 32, abs=0.015), True)


def test_a_stray_label_does_not_hide_a_large_difference():
    y, a, b = rows(14_000, 4000, 0, 2000)
    a[0] = 2
    found = cl.compare(y, a, b, cl.balanced_accuracy, rng=0)
    assert (found.low, found.high) == pytest.approx((0.1945, 0.2055), abs=0.001)


def test_several_metrics_at_once():
    data, metrics = rows(60, 20, 6, 4), {"a": cl.accuracy, "m": cl.mcc}
    together = comparisons(*data, metrics, rng=1)
    assert together == {key: cl.compare(*data, metric, rng=1) for key, metric in metrics.items()}


@pytest.mark.parametrize(("only_a", "only_b"), [(23, 11), (22, 11), (152, 119), (154, 122)])
def test_near_the_threshold_the_seed_does_not_decide(only_a, only_b):
    # Con cada fila en su grupo, la permutación se sortea, y su valor exacto es el de McNemar.
    columns = rows(30, only_a, only_b, 10)
    exact = mid_p(only_a, only_b)
    groups = np.arange(len(columns[0]))
    found = [cl.compare(*columns, groups=groups, rng=seed) for seed in range(10)]
    assert 0.04 < exact < 0.06
    assert {each.conclusive for each in found} == {exact <= 0.05}


@pytest.mark.parametrize(("only_a", "only_b"), [(7, 1), (9, 2)])
def test_a_slight_widening_does_not_undo_the_ties(only_a, only_b):
    # Todos los desacuerdos cuestan lo mismo, y la varianza ronda la de las permutaciones.
    y = np.repeat([1, 0], [90, 210])
    a, b = y.copy(), y.copy()
    b[:only_a], a[only_a : only_a + only_b] = 0, 0
    options = {"metric": cl.expected_cost, "costs": {(1, 0): 5, (0, 1): 1}}
    found = [cl.compare(y, a, b, **options, rng=seed).pvalue for seed in range(20)]
    assert found == pytest.approx([mid_p(only_a, only_b)] * 20, abs=0.011)


@pytest.mark.parametrize("cautious", [(20, 2), (26, 10)])
def test_models_with_different_thresholds_are_told_apart(cautious):
    """Intercambiarlos mueve la diferencia mucho más que cambiar de muestra."""
    y, place = np.repeat([1, 0], [200, 400]), np.r_[np.arange(200), np.arange(400)]
    bold = place < np.where(y, 170, 260)
    careful = place < np.where(y, *cautious)
    gaps = [(bold * 1 - careful)[y == label] for label in (1, 0)]
    error = np.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps)) / 2
    found = cl.compare(y, bold * 1, careful * 1, cl.balanced_accuracy, rng=0)
    assert found.conclusive
    assert found.pvalue == pytest.approx(2 * stats.norm.sf(found.difference / error), abs=0.01)
