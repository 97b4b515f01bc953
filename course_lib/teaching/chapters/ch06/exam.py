"""Plantillas de examen del capítulo 6."""

import numpy as np
from scipy.stats import binom

from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("El voto de modelos independientes")
def independent_vote(rng: Generator) -> Question:
    voters, right = 2 * whole(rng, 1, 2) + 1, whole(rng, 550, 850) / 1000
    majority = voters // 2 + 1
    chances = np.asarray(binom.pmf(range(majority, voters + 1), voters, right))
    return Question(
        f"{voters} clasificadores binarios aciertan cada uno con probabilidad {right:.3f}, de "
        "forma independiente. ¿Con qué probabilidad acierta su voto por mayoría?",
        chances.sum(),
        f"Deben acertar al menos {majority}. Se suman las probabilidades binomiales de {majority} "
        f"a {voters} aciertos: {' + '.join(f'{chance:.4f}' for chance in chances)} =",
        {
            f"La mayoría también acierta con más de {majority} aciertos.": chances[0],
            "No hace falta que acierten todos.": chances[-1],
        },
    )


@template("La varianza de un promedio correlacionado")
def correlated_variance(rng: Generator) -> Question:
    models, rho, variance = whole(rng, 4, 25), whole(rng, 2, 14) / 20, whole(rng, 2, 9)
    return Question(
        f"Se promedian {models} modelos. La salida de cada uno tiene varianza {variance}, y la "
        f"correlación entre dos cualesquiera es {rho:.2f}. ¿Qué varianza tiene el promedio?",
        rho * variance + (1 - rho) * variance / models,
        f"ρσ² + (1 − ρ)σ²/B = {rho:.2f} × {variance} + {1 - rho:.2f} × {variance}/{models} =",
        {
            "σ²/B solo vale para modelos sin correlación.": variance / models,
            "ρσ² es el límite con infinitos modelos.": rho * variance,
        },
    )
