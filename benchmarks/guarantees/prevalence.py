"""La cobertura y la anchura de ``corrected_rate``, junto a las de otros intervalos publicados."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import stats

import course_lib as cl

Z, DRAWS, MIN_COVERAGE = stats.norm.ppf(0.975), 1000, 0.93


class Population(NamedTuple):
    """La tasa real, el juez, los casos que juzga y los positivos y negativos de referencia."""

    rate: float
    recall: float
    specificity: float
    n: int
    positives: int
    negatives: int


POPULATIONS = [
    Population(0.6, 0.98, 0.78, 2000, 120, 80),
    Population(0.85, 0.95, 0.6, 500, 85, 15),
    Population(0.97, 0.92, 0.85, 5000, 50, 50),
    Population(0.35, 0.8, 0.93, 40, 25, 25),
    Population(0.1, 0.55, 0.96, 1000, 40, 360),
    Population(0.01, 0.85, 0.995, 20_000, 60, 300),
    Population(0.45, 0.995, 0.995, 300, 20, 20),
    Population(0.7, 0.88, 0.88, 10_000, 1000, 1000),
    Population(0.3, 0.72, 0.68, 1000, 60, 60),
    Population(0.8, 0.65, 0.65, 1000, 30, 30),
    Population(0.06, 0.7, 0.62, 3000, 150, 35),
    Population(0.93, 0.66, 0.75, 600, 20, 200),
    Population(0.45, 0.92, 0.995, 2500, 20, 20),
    Population(0.03, 0.55, 0.58, 8000, 430, 18),
]


def corrected_rate(rng, populations=POPULATIONS, runs=2000):
    yield (
        *("Tasa; sensibilidad, especificidad", "Juzgados; referencia", "Se niega", "Cobertura"),
        *("De delta / bootstrap / fusión", "Anchura", "Frente al mejor rival"),
    )
    for population in populations:
        refused, coverage, width = measure(population, runs, rng)
        rivals = [name for name in coverage if name != "curso"]
        best = min((r for r in rivals if coverage[r] >= MIN_COVERAGE), key=width.get, default=None)
        yield (
            "{}; {}, {}".format(*population[:3]),
            "{}; {} + {}".format(*population[3:]),
            f"{100 * refused:.0f} %",
            f"{100 * coverage['curso']:.1f}",
            " / ".join(f"{100 * coverage[name]:.1f}" for name in rivals),
            f"{width['curso']:.3f}",
            f"×{width['curso'] / width[best]:.2f} ({best})" if best else "ninguno cubre",
        )


def measure(population, runs, rng):
    """Cuántas veces se niega ``corrected_rate`` y, en las demás, cómo le va a cada intervalo."""
    rate, recall, specificity, *sizes = population
    alarms = 1 - specificity
    chances = rate * recall + (1 - rate) * alarms, recall, alarms
    studies = []
    for counts in rng.binomial(sizes, chances, size=(runs, 3)):
        with suppress(ValueError):
            ours = _ours(counts, sizes)
            studies.append({"curso": ours, **_rivals(counts, np.array(sizes), rng)})
    limits = {name: np.clip([study[name] for study in studies], 0, 1).T for name in studies[0]}
    coverage = {name: np.mean((lo <= rate) & (rate <= hi)) for name, (lo, hi) in limits.items()}
    width = {name: np.nanmean(hi - lo) for name, (lo, hi) in limits.items()}
    return 1 - len(studies) / runs, coverage, width


def _ours(counts, sizes):
    (flagged, tp, fp), (n, positives, negatives) = counts, sizes
    cm = cl.ConfusionMatrix([[negatives - fp, fp], [positives - tp, tp]])
    found = cl.corrected_rate(np.arange(n) < flagged, cm)
    return found.low, found.high


def _rivals(counts, sizes, rng):
    """El método delta, el bootstrap de percentiles y la fusión de Bayer, Fay y Graubard (2023)."""
    shares = counts / sizes
    rate = (shares[0] - shares[2]) / (shares[1] - shares[2])
    variance = np.array([1, rate**2, (1 - rate) ** 2]) @ (shares * (1 - shares) / sizes)
    margin = Z * math.sqrt(variance) / (shares[1] - shares[2])
    resampled = _corrected(rng.binomial(sizes, shares, size=(DRAWS, 3)) / sizes, 0.5)

    def melded(raised, when_useless):
        """Cada proporción se sortea de la beta de su límite exacto: el superior, si ``raised``."""
        a, b = np.maximum([counts + raised, sizes - counts + 1 - raised], 1e-9)
        return _corrected(rng.beta(a, b, size=(DRAWS, 3)), when_useless)

    low, high = melded(np.array([0, 1, 1]), 0), melded(np.array([1, 0, 0]), 1)
    return {
        "delta": (rate - margin, rate + margin),
        "bootstrap": np.quantile(resampled, [0.025, 0.975]),
        "fusión": (np.quantile(low, 0.025), np.quantile(high, 0.975)),
    }


def _corrected(shares, when_useless):
    observed, recall, alarms = shares.T
    rates = np.full(len(shares), float(when_useless))
    return np.divide(observed - alarms, recall - alarms, out=rates, where=recall > alarms)


TABLES = (corrected_rate,)
