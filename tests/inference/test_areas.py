from functools import partial
from itertools import product

import numpy as np
import pytest
from scipy import stats

import course_lib as cl
from course_lib.inference.bootstrap import bootstrap_aucs

RATINGS = np.repeat(np.tile([1, 2, 3, 4, 5], 2), [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
ABNORMAL = np.repeat([0, 1], [58, 51])


def scored(n, decimals=6):
    rng = np.random.default_rng(0)
    y = rng.permutation(n) % 3 == 0
    return y, *(rng.normal(size=(2, n)) + rng.normal(size=n) + [[1.5], [1]] * y).round(decimals)


def ordered_pairs(y, scores):
    return (np.sign(scores[y, None] - scores[~y]) + 1) / 2


def test_hanley_and_mcneil_1982():
    found = cl.auc_interval(ABNORMAL, RATINGS, method="delong")
    assert (found.value, found.standard_error) == pytest.approx((0.8932, 0.0307), abs=5e-5)
    assert (found.low, found.high) == pytest.approx((0.83295, 0.95339), abs=5e-6)


@pytest.mark.parametrize("method", ["beta", "delong", "bootstrap"])
def test_the_upper_limit_does_not_pass_one(method):
    scores = [0.9, 0.8, 0.7, 0.35, 0.4, 0.3, 0.2, 0.1]
    found = cl.auc_interval([1] * 4 + [0] * 4, scores, method=method, rng=0)
    assert 0 < found.low < found.value == 0.9375 < found.high <= 1


def test_one_positive_has_no_variance():
    y, scores = [1, 0, 0, 0], [4, 3, 2, 1]
    found = cl.auc_interval(y, scores)
    assert (found.value, found.low, found.high) == (1, 0, 1)
    assert "varianza no está definida" in repr(found)
    with pytest.raises(ValueError, match="varianza no está definida"):
        cl.auc_interval(y, scores, method="delong")
    with pytest.raises(ValueError, match="varianza no está definida"):
        cl.compare_auc(y, scores, scores)


def test_perfect_separation_collapses_only_the_textbook_interval():
    y, scores = np.repeat([0, 1], 15), np.arange(30)
    found, flipped = cl.auc_interval(y, scores), cl.auc_interval(y, -scores)
    assert 0.8 < found.low < 0.95 < found.high == 1
    assert (flipped.low, flipped.high) == pytest.approx((0, 1 - found.low))
    textbook = cl.auc_interval(y, scores, method="delong")
    assert textbook.width == 0
    assert "no mide la incertidumbre" in repr(textbook)


@pytest.mark.parametrize("decimals", [6, 1, -1])
def test_the_bootstrap_matches_resampling_rows(decimals):
    y, scores, _ = scored(90)
    scores = (4 * scores).round(decimals) if decimals < 0 else scores.round(decimals)
    pairs, rng = ordered_pairs(y, scores), np.random.default_rng(1)
    times = [rng.multinomial(size, np.full(size, 1 / size), 8000) / size for size in pairs.shape]
    expected = np.quantile(((times[0] @ pairs) * times[1]).sum(axis=1), [0.025, 0.975])
    found = cl.auc_interval(y, scores, method="bootstrap", n_resamples=8000, rng=0)
    assert (found.low, found.high) == pytest.approx(expected, abs=0.008)


@pytest.mark.parametrize("method", ["beta", "delong", "bootstrap"])
def test_copies_of_a_row_in_one_group_add_no_information(method):
    groups = np.repeat(np.arange(len(RATINGS)), 5)
    copied = cl.auc_interval(ABNORMAL[groups], RATINGS[groups], groups=groups, method=method, rng=0)
    plain = cl.auc_interval(ABNORMAL, RATINGS, method=method, rng=0)
    tolerance = 0.01 if method == "bootstrap" else 0.003
    assert (copied.low, copied.high) == pytest.approx((plain.low, plain.high), abs=tolerance)


@pytest.mark.parametrize(("n", "method"), [(150, "delong"), (30, "delong")])
def test_paired_delong_from_its_definition(n, method):
    y, a, b = scored(n, decimals=1)
    pairs = ordered_pairs(y, a) - ordered_pairs(y, b)
    error = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    found = cl.compare_auc(y, a, b, method=method)
    assert found.difference == pytest.approx(cl.roc_auc(y, a) - cl.roc_auc(y, b))
    assert found.pvalue == pytest.approx(2 * stats.norm.sf(abs(pairs.mean()) / error))
    assert (found.low, found.high) == pytest.approx(stats.norm.interval(0.95, pairs.mean(), error))


def test_small_samples_are_judged_with_more_caution():
    found, textbook = (cl.compare_auc(*scored(30), method=name) for name in ("auto", "delong"))
    assert found.method == "delong-t"
    assert found.low < textbook.low < textbook.high < found.high
    assert found.pvalue > textbook.pvalue


@pytest.mark.parametrize("method", ["auto", "delong"])
def test_the_same_ranking_is_no_difference(method):
    y, a, _ = scored(300)
    found = cl.compare_auc(y, a, 2 * a, method=method)
    assert (found.difference, found.pvalue) == (0, 1)


def test_two_positives_prove_nothing_even_without_variance():
    assert cl.compare_auc([1, 1, 0, 0], [4, 3, 2, 1], [1, 1, 1, 1]).pvalue > 0.05


def test_grouped_comparison_counts_groups():
    columns, groups = scored(60), np.repeat(np.arange(60), 4)
    copied = cl.compare_auc(*(column[groups] for column in columns), groups=groups)
    assert copied.pvalue == pytest.approx(cl.compare_auc(*columns).pvalue, rel=0.1)


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        ([1, 1, 1], [1, 2, 3], "una sola clase"),
        ([0, 1, 1], [1, np.nan, 3], "faltan valores"),
        (["enfermo", "sano"], [1, 2], "positive="),
    ],
)
def test_bad_input(y, scores, message):
    with pytest.raises(ValueError, match=message):
        cl.auc_interval(y, scores)
    with pytest.raises(ValueError, match=message):
        cl.compare_auc(y, range(len(y)), scores)


def one_more_case(m, n):
    """El peso medio, y el de su cuadrado, de un caso que se reparte entre m y n casos."""
    weights = np.array([1 / (m + 1), 1 / (n + 1)])
    return (np.average(weights**power, weights=weights**2) for power in (1, 2))


@pytest.mark.parametrize("n", [9, 30])
def test_the_beta_limits_from_their_moments(n):
    y, scores, _ = scored(n, decimals=1)
    pairs = ordered_pairs(y, scores)
    auc, (weight, squared) = pairs.mean(), one_more_case(*pairs.shape)
    delong = stats.sem(pairs.mean(axis=0)) ** 2 + stats.sem(pairs.mean(axis=1)) ** 2
    found = cl.auc_interval(y, scores, level=0.9)
    for limit, end, tail in ((found.low, 0, 0.05), (found.high, 1, 0.95)):
        case = stats.uniform(min(end - auc, 0), abs(end - auc))
        mean, variance = auc + weight * case.mean(), delong + squared * case.moment(2)
        size = mean * (1 - mean) / variance - 1
        beta = stats.beta(mean * size, (1 - mean) * size)
        assert beta.stats() == pytest.approx((mean, variance))
        assert limit == pytest.approx(beta.ppf(tail))


@pytest.mark.parametrize("method", ["beta", "delong"])
def test_two_cases_of_each_class_say_almost_nothing(method):
    found = cl.auc_interval([1, 1, 0, 0], [4, 1, 3, 2], method=method)
    assert (found.low, found.value, found.high) == (0, 0.5, 1)
    assert (found.standard_error, found.notes) == (pytest.approx(0.5), ())


def test_a_large_sample_without_variance_is_not_a_certainty():
    y, a, _ = scored(300)
    found = cl.compare_auc(y, a, 2 * a)
    assert found.method == "delong-t"
    assert found.low < 0 < found.high


def test_a_difference_of_areas_stays_between_minus_one_and_one():
    found = cl.compare_auc([1, 1, 0, 0], [4, 1, 3, 2], [1, 4, 3, 2])
    assert (found.low, found.high) == (-1, 1)


@pytest.mark.parametrize("sign", [-1, 1])
def test_the_textbook_statistic_without_variance_keeps_its_sign(sign):
    scores = sign * np.array([4, 3, 2, 1])
    found = cl.compare_auc([1, 1, 0, 0], scores, -scores, method="delong")
    assert (found.difference, found.statistic, found.pvalue) == (sign, sign * np.inf, 0)


@pytest.mark.parametrize("groups", [None, np.array([0, 1, 2, 0, 1, 2])])
def test_every_resample_keeps_the_lowest_scores(groups):
    # El peor positivo queda por debajo de todos los negativos; los otros dos, por encima.
    y, scores = np.arange(6) < 3, np.array([0.0, 5, 4, 1, 2, 3])
    aucs = bootstrap_aucs(y, scores, groups, 1000, np.random.default_rng(0))
    shares = [np.isclose(aucs, above / 3).mean() for above in range(4)]
    assert shares == pytest.approx(stats.binom.pmf(range(4), 3, 2 / 3), abs=0.05)


@pytest.mark.parametrize("positives", [[1, 3], [2, 4]])
def test_the_bootstrap_has_the_distribution_of_all_resamples(positives):
    y, scores = np.array([True, True, False, False]), np.array([*positives, 1.0, 2])
    pairs, picks = ordered_pairs(y, scores), list(product(range(2), repeat=2))
    exact = np.array([pairs[np.ix_(*chosen)].mean() for chosen in product(picks, picks)])
    aucs = bootstrap_aucs(y, scores, None, 1000, np.random.default_rng(0))
    assert set(aucs) == set(exact)
    assert aucs.mean() == pytest.approx(exact.mean(), abs=4 * exact.std() / np.sqrt(len(aucs)))


def test_a_group_with_both_classes_adds_their_placements():
    # Cada paciente aporta un positivo y un negativo, y su nivel propio sube o baja los dos.
    rng = np.random.default_rng(0)
    y, groups = np.arange(40) < 20, np.tile(np.arange(20), 2)
    scores = y + rng.normal(size=40) + 3 * rng.normal(size=20)[groups]
    pairs = ordered_pairs(y, scores)
    found = cl.auc_interval(y, scores, groups=groups)
    assert found.standard_error == pytest.approx(
        stats.sem(pairs.mean(axis=0) + pairs.mean(axis=1)), rel=0.03
    )


@pytest.mark.parametrize("n", [45, 147, 150, 600])
def test_the_default_test_is_delongs_with_satterthwaites_degrees_of_freedom(n):
    y, a, b = scored(n, decimals=1)
    pairs = ordered_pairs(y, a) - ordered_pairs(y, b)
    expected = stats.ttest_ind(
        pairs.mean(axis=0) - pairs.mean(), pairs.mean(axis=1), equal_var=False
    )
    # Con tantos errores a la vista, el caso perdido ya casi no añade nada.
    assert expected.pvalue < cl.compare_auc(y, a, b).pvalue < 1.005 * expected.pvalue


def test_a_flawless_ranking_may_have_hidden_one_lost_positive():
    y = np.repeat([1, 0], [60, 150])
    noisy = stats.norm.ppf((np.arange(210) * 0.618 + 0.3003) % 1) + 2.6 * y
    found, textbook = (
        cl.compare_auc(y, y + noisy / 99, noisy, method=m) for m in ("auto", "delong")
    )
    assert found.difference == pytest.approx(0.03, abs=0.005)
    assert (found.conclusive, textbook.conclusive) == (False, True)


@pytest.mark.parametrize("decimals", [6, 0])
def test_the_error_of_average_precision_is_its_jackknife(decimals):
    y, scores, _ = scored(60, decimals)
    left_out = [cl.average_precision(np.delete(y, i), np.delete(scores, i)) for i in range(60)]
    found = cl.interval(y, scores, cl.average_precision)
    assert found.value == pytest.approx(cl.average_precision(y, scores))
    assert found.standard_error == pytest.approx(np.sqrt(59 * np.var(left_out)))


@pytest.mark.parametrize("metric", [cl.roc_auc, cl.average_precision])
@pytest.mark.parametrize("average", ["macro", "weighted"])
@pytest.mark.filterwarnings("ignore:Las puntuaciones no son probabilidades")
def test_an_average_of_areas_has_about_its_jackknife_error(metric, average):
    rng = np.random.default_rng(0)
    y = rng.choice(3, 150, p=[0.5, 0.3, 0.2])
    table = rng.normal(size=(150, 4)) + np.eye(4)[y] * [0.5, 1, 3, 0]  # La cuarta no tiene casos.
    area = partial(metric, labels=range(4), average=average)
    left_out = [area(np.delete(y, i), np.delete(table, i, axis=0)) for i in range(150)]
    found = cl.interval(y, table, metric, labels=range(4), average=average)
    assert found.value == pytest.approx(area(y, table))
    assert found.standard_error == pytest.approx(np.sqrt(149 * np.var(left_out)), rel=0.03)
    assert found.width < 4.5 * found.standard_error


def test_the_two_columns_of_a_binary_table_give_the_binary_interval():
    y, scores, _ = scored(60)
    macro = cl.auc_interval(y, np.column_stack([-scores, scores]), average="macro")
    plain = cl.interval(y, scores, cl.roc_auc)
    assert (macro.low, macro.high) == pytest.approx((plain.low, plain.high))


def test_the_general_functions_agree_with_those_of_the_auc():
    y, a, b = scored(60)
    names = np.where(y, "sí", "no")
    assert cl.interval(names, a, cl.roc_auc, pos_label="sí") == cl.auc_interval(
        names, a, pos_label="sí"
    )
    assert cl.compare(y, a, b, cl.roc_auc) == cl.compare_auc(y, a, b)


def test_predictions_passed_as_scores_are_pointed_out():
    y, a, b = scored(60)
    for found in (cl.auc_interval(y, a > 0), cl.compare_auc(y, a, (b > 0) * 1)):
        assert "predict_proba" in found.notes[-1]
    assert cl.auc_interval(y, a).notes == ()
