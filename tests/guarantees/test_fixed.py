"""Una tasa simulada tiene azar: se exige que no contradiga la promesa, con p > 0.002."""

import numpy as np
import pytest
from scipy import stats

import course_lib as cl
from benchmarks.guarantees import drawn, fixed, measures, populations, rivals
from benchmarks.guarantees.measures import OWN

INTERVALS = fixed.MATRICES | fixed.GROUPS | fixed.SCORES
RUNS = 40


def is_plausible(misses, runs):
    return stats.binom.sf(round(misses * runs) - 1, runs, 0.05) > 0.002


@pytest.mark.parametrize("name", INTERVALS)
def test_every_interval_covers(name, rng):
    found = measures.coverage(INTERVALS[name], RUNS, rng, with_rivals=False)[OWN]
    assert is_plausible(1 - found.promise, RUNS)


@pytest.mark.parametrize(
    "name",
    [
        "exactitud; 40 grupos parecidos",
        "F1 macro; 35 grupos, 3 clases",
        "diferencia de F1 macro; 8 clases, 200 filas",
        "AUC; 40 grupos",
        "pérdida logarítmica; 250 filas",
    ],
)
def test_where_the_jackknife_works_the_default_is_about_as_wide(name, rng):
    found = measures.coverage(INTERVALS[name], 12, rng)
    assert 0.95 < found[OWN].price / found["jackknife"].price < measures.MAX_WIDTH


@pytest.mark.parametrize("name", fixed.TESTS)
def test_every_test_holds_its_level_and_finds_a_real_difference(name, rng):
    found = measures.rejections(*fixed.TESTS[name], RUNS, rng, with_rivals=False)[OWN]
    assert is_plausible(found.promise, RUNS)
    assert found.price > 0


def test_lost_positives_fool_delong_but_not_the_default(rng):
    models = populations.normal(0.97, lost=0.03), populations.normal(0.97)
    world = populations.scores(cl.roc_auc, populations.rows(210), 2 / 7, *models)
    studies = [world(rng) for _ in range(300)]
    default, delong = (
        np.mean([cl.compare_auc(s.y, *s.outputs, method=method).conclusive for s in studies])
        for method in ("auto", "delong")
    )
    assert (is_plausible(default, 300), is_plausible(delong, 300)) == (True, False)


@pytest.mark.parametrize("method", ["percentile", "BCa"])
def test_the_rival_bootstraps_are_scipys(method, rng, monkeypatch):
    monkeypatch.setattr(rivals, "RESAMPLES", 5000)
    study = INTERVALS["Brier; 120 filas"](rng)
    losses = (study.outputs[0] - study.y) ** 2
    expected = stats.bootstrap([losses], np.mean, method=method, random_state=rng)
    found = rivals.intervals(study, rng)[method.replace("percentile", "percentiles")]
    assert found == pytest.approx(expected.confidence_interval, abs=0.002)


@pytest.mark.parametrize("n", [5, 30, 200])
def test_the_default_for_a_proportion_never_covers_less_than_it_says(n):
    found = [cl.proportion_interval(hits, n) for hits in range(n + 1)]
    low, high = np.transpose([(each.low, each.high) for each in found])
    p = np.linspace(0.001, 0.999, 999)[:, None]
    chances = stats.binom.pmf(np.arange(n + 1), n, p)
    assert (chances * ((low <= p) & (p <= high))).sum(axis=1).min() >= 0.95


@pytest.mark.parametrize("grouped", [False, True])
def test_intervals_cover_in_populations_drawn_at_random(grouped, rng):
    studies = (drawn.population(rng, grouped)(0) for _ in range(12))
    found = [measures.coverage(world, 15, rng, with_rivals=False)[OWN] for world in studies]
    assert is_plausible(1 - np.mean([each.promise for each in found]), 12 * 15)


@pytest.mark.parametrize("grouped", [False, True])
def test_unlike_models_that_tie_are_seldom_told_apart(grouped, rng):
    ties = (drawn.unlike_pair(rng, grouped)[0] for _ in range(3))
    found = [measures.rejections(tie, tie, 40, rng, with_rivals=False)[OWN] for tie in ties]
    assert is_plausible(np.mean([each.promise for each in found]), 3 * 40)
