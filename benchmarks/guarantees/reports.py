"""Las falsas alarmas del informe, y su potencia: ``python -m benchmarks.guarantees.reports [N]``.

Cada fila simula N muestras (500 si no se indica) y cuenta en cuántas hay alguna alarma.
"""

import sys
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from scipy.stats import fisher_exact

import course_lib as cl
from course_lib.inference.ranking import rank_models

from ..timing import print_header, print_row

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
    "3 modelos iguales, 60 filas": (models, {"n": 60, "k": 3}),
    "10 modelos iguales, 500 filas": (models, {"n": 500, "k": 10}),
    "5 modelos iguales, 25 grupos de 20 filas": (models, {"n": 500, "k": 5, "size": 20}),
    "1 de 10 modelos, 7 puntos peor, 500 filas": (models, {"n": 500, "k": 10, "drop": 0.07}),
}


def main(runs: int = 500) -> None:
    print_header("Situación", "El informe", "Prueba exacta con Bonferroni", "Sin corregir")
    for title, (simulate, options) in SETTINGS.items():
        rng = np.random.default_rng(0)
        rates = np.mean([simulate(rng, **options) for _ in range(runs)], axis=0)
        print_row(title, *(f"{100 * rate:.1f} %" for rate in rates))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
