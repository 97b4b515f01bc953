"""Plantillas de examen del capítulo 13."""

import math

import numpy as np

from ....inference import holm, mcnemar
from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("La prueba exacta de McNemar")
def exact_mcnemar(rng: Generator) -> Question:
    both, only_a, only_b, neither = (whole(rng, *r) for r in ((60, 150), (5, 14), (1, 4), (5, 30)))
    a, b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [both, only_a, only_b, neither], axis=1)
    pvalue, n = mcnemar(np.ones_like(a), a, b).pvalue, only_a + only_b
    terms = " + ".join(str(math.comb(n, k)) for k in range(only_b + 1))
    return Question(
        "Dos modelos clasifican los mismos casos. Calcula el p-valor bilateral de la prueba exacta "
        "de McNemar.",
        pvalue,
        f"Solo cuentan los {n} casos en que discrepan. El p-valor es el doble de la probabilidad "
        f"de que B gane {only_b} o menos a cara o cruz: 2 × ({terms})/{2**n} =",
        {"Ese es el p-valor de una sola cola.": pvalue / 2},
        [
            ["Casos", "B acierta", "B falla"],
            ["A acierta", both, only_a],
            ["A falla", only_b, neither],
        ],
    )


@template("La corrección de Holm")
def holm_adjustment(rng: Generator) -> Question:
    pvalues = rng.choice(np.arange(4, 90), whole(rng, 4, 6), replace=False) / 1000
    order, size = pvalues.argsort(), len(pvalues)
    rank = whole(rng, 1, size - 2)
    asked = order[rank]
    products = ", ".join(f"{size - i} × {pvalues[order[i]]:.3f}" for i in range(rank + 1))
    return Question(
        f"Haces {size} comparaciones. Calcula el p-valor de Holm de la número {asked + 1}.",
        holm(pvalues)[asked],
        f"De menor a mayor, ocupa el puesto {rank + 1}. Su valor ajustado es el mayor de los "
        f"productos hasta ese puesto ({products}):",
        {"Multiplicar siempre por el número de pruebas es Bonferroni.": size * pvalues[asked]},
        [["Comparación", *range(1, size + 1)], ["p-valor", *(f"{p:.3f}" for p in pvalues)]],
    )
