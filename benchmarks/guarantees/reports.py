"""Las falsas alarmas del informe, y su potencia: docs/informe.md."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from scipy.special import expit
from scipy.stats import fisher_exact, norm

import course_lib as cl
from course_lib.inference.gaps import Side, gap
from course_lib.inference.ranking import rank_models

Generator = np.random.Generator


def subgroups(rng: Generator, n: int, k: int, drop: float = 0, size: int = 1) -> list[bool]:
    """Subgrupos de tamaño 1/j; en el segundo, la sensibilidad baja ``drop``. Grupos de ``size``."""
    shares = 1 / np.arange(1, k + 1)
    by = rng.choice(k, n // size, p=shares / shares.sum()).repeat(size)
    true = (rng.random(n) < 0.3).astype(int)
    error = rng.beta(1.5, 8.5, n // size).repeat(size) + drop * true * (by == 1)
    said = np.where(rng.random(n) < error, 1 - true, true)
    groups = np.arange(n) // size if size > 1 else None
    alarm = cl.by_subgroup(true, said, by, groups=groups).gaps()["concluyente"].any()
    proportions = [(true == 1, said), (true == 0, said), (said == 1, true)]
    pvalues = [
        fisher_exact(np.bincount((2 * (by == j) + hit)[rows], minlength=4).reshape(2, 2)).pvalue
        for rows, hit in proportions
        for j in range(k if k > 2 else 1)
    ]
    return [alarm, min(pvalues) * len(pvalues) <= 0.05, min(pvalues) <= 0.05]


def areas(rng: Generator, n: int, k: int, drop: float = 0, spread: float = 0) -> list[bool]:
    """Subgrupos de tamaño 1/j y AUC 0.85, salvo el segundo. ``spread`` separa sus prevalencias."""
    shares = 1 / np.arange(1, k + 1)
    by = rng.choice(k, n, p=shares / shares.sum())
    risk = np.linspace(-spread, spread, k)[by] - 0.85
    true = (rng.random(n) < expit(risk)).astype(int)
    scores = risk + rng.normal(size=n) + 2**0.5 * norm.ppf(0.85 - drop * (by == 1)) * true
    alarm = cl.by_subgroup(true, scores, by, cl.roc_auc).gaps()["concluyente"].any()
    pvalues = []
    for j in range(k if k > 2 else 1):
        if np.bincount(true[by == j], minlength=2).min() > 1:
            sides = (by == j, by != j)
            a, b = (cl.auc_interval(true[r], scores[r], method="delong") for r in sides)
            error = np.hypot(a.standard_error, b.standard_error)
            pvalues.append(2 * norm.sf(abs(a.value - b.value) / error))
    return [alarm, min(pvalues) * len(pvalues) <= 0.05, min(pvalues) <= 0.05]


def shared(rng: Generator, n: int, size: int, link: float, drop: float, metric: Any) -> list[bool]:
    """Cada grupo tiene ``size`` filas en cada subgrupo; ``link`` correlaciona sus dos dificultades.

    La puntuación cae del lado bueno de 0.5 si se acierta, así que el AUC vale como la exactitud.
    """
    first, own = rng.normal(size=(2, n))
    hardness = 0.5 * norm.cdf([first, link * first + (1 - link**2) ** 0.5 * own])
    # Con una fila por grupo, el mismo sorteo en los dos lados los hace casi gemelos.
    luck = rng.random((2 if size > 1 else 1, n * size))
    wrong = (luck < hardness.repeat(size, axis=1) + np.c_[[0, drop]]).ravel()
    true, by = rng.integers(2, size=wrong.size), np.repeat([0, 1], n * size)
    said, groups = np.where(wrong, 1 - true, true), np.tile(np.arange(n).repeat(size), 2)
    scores = (said + rng.random(wrong.size)) / 2
    found = cl.by_subgroup(true, said, by, metric, scores=scores, groups=groups)
    gaps = found.gap(0, 1), gap(Side(found.interval(0)), [Side(found.interval(1))])
    return [*(each.low <= drop <= each.high for each in gaps), *(each.conclusive for each in gaps)]


def models(rng: Generator, n: int, k: int, drop: float = 0, size: int = 1) -> list[bool]:
    """Modelos que tropiezan en los mismos casos difíciles; el último falla ``drop`` más."""
    true, hardness = rng.integers(2, size=n), rng.beta(0.5, 2, n)
    luck = rng.gamma(4, 0.25, (k, n // size)).repeat(size, axis=1)
    errors = hardness * luck + drop * (np.arange(k) == k - 1)[:, None]
    said = np.where(rng.random((k, n)) < errors, 1 - true, true)
    groups = np.arange(n) // size if size > 1 else None
    ranking = rank_models(true, dict(enumerate(said)), groups=groups, rng=rng)
    order = np.argsort((said == true).sum(axis=1))
    best = min(cl.mcnemar(true, said[order[-1]], said[i]).pvalue for i in order[:-1])
    return [len(ranking.tied) < k, best * len([*combinations(order, 2)]) <= 0.05, best <= 0.05]


SETTINGS: dict[str, tuple[Callable[..., list[bool]], dict[str, Any]]] = {
    "2 subgrupos iguales, 300 filas": (subgroups, {"n": 300, "k": 2}),
    "20 subgrupos iguales, 2000 filas": (subgroups, {"n": 2000, "k": 20}),
    "5 subgrupos iguales, 100 grupos de 20 filas": (subgroups, {"n": 2000, "k": 5, "size": 20}),
    "2 subgrupos, 20 puntos de sensibilidad, 600 filas": (
        subgroups,
        {"n": 600, "k": 2, "drop": 0.2},
    ),
    "1 de 20 subgrupos, 20 puntos, 2000 filas": (subgroups, {"n": 2000, "k": 20, "drop": 0.2}),
    "10 subgrupos con el mismo AUC, 1000 filas": (areas, {"n": 1000, "k": 10}),
    "4 con el mismo AUC y distinta prevalencia, 2000 filas": (
        areas,
        {"n": 2000, "k": 4, "spread": 1.5},
    ),
    "2 subgrupos, 10 puntos de AUC, 600 filas": (areas, {"n": 600, "k": 2, "drop": 0.1}),
    "3 modelos iguales, 60 filas": (models, {"n": 60, "k": 3}),
    "10 modelos iguales, 500 filas": (models, {"n": 500, "k": 10}),
    "5 modelos iguales, 25 grupos de 20 filas": (models, {"n": 500, "k": 5, "size": 20}),
    "1 de 10 modelos, 7 puntos peor, 500 filas": (models, {"n": 500, "k": 10, "drop": 0.07}),
}
SHARED = {
    "40 grupos de 40 filas, correlación −0.9": (40, 20, -0.9, 0, cl.accuracy),
    "lo mismo, en AUC": (40, 20, -0.9, 0, cl.roc_auc),
    "15 grupos de 40 filas, sin correlación": (15, 20, 0, 0, cl.accuracy),
    "40 grupos de 40 filas, correlación 0.9, 8 puntos": (40, 20, 0.9, 0.08, cl.accuracy),
    "300 parejas casi gemelas, 4 puntos": (300, 1, 1, 0.04, cl.accuracy),
}


def report_alarms(rng, runs=500):
    yield "Situación", "El informe", "Prueba clásica con Bonferroni", "Sin corregir"
    for title, (simulate, options) in SETTINGS.items():
        yield title, *_rates([simulate(rng, **options) for _ in range(runs)])


def shared_groups(rng, runs=500):
    yield "Situación", "Cobertura", "Como independientes", "Alarmas", "Como independientes"
    for title, shape in SHARED.items():
        yield title, *_rates([shared(rng, *shape) for _ in range(runs)])


def _rates(outcomes):
    return (f"{100 * rate:.1f} %" for rate in np.mean(outcomes, axis=0))


TABLES = report_alarms, shared_groups
