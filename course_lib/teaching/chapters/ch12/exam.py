"""Plantillas de examen del capítulo 12."""

import numpy as np

from .... import metrics
from ....confusion import ConfusionMatrix
from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("Sumar las matrices de los pliegues")
def pooled_folds(rng: Generator) -> Question:
    ill = rng.permutation([whole(rng, 3, 6), whole(rng, 8, 14), whole(rng, 18, 30)])
    found = rng.integers(1, ill, endpoint=True)
    folds = [ConfusionMatrix([[0, 0], [n - tp, tp]]) for n, tp in zip(ill, found, strict=True)]
    return Question(
        "En una validación cruzada por hospitales, cada pliegue tiene distinto número de enfermos. "
        "Calcula la sensibilidad sobre las predicciones de todos los pliegues juntas.",
        metrics.recall(folds[0] + folds[1] + folds[2]),
        f"Se suman los recuentos antes de dividir: {found.sum()}/{ill.sum()} =",
        {"Esa es la media de las tres sensibilidades.": np.mean(found / ill)},
        [["Pliegue", 1, 2, 3], ["VP", *found], ["FN", *(ill - found)]],
    )


@template("El coste de la validación anidada")
def nested_fits(rng: Generator) -> Question:
    outer, inner, options = whole(rng, 3, 10), whole(rng, 3, 6), whole(rng, 4, 24)
    return Question(
        f"Una validación anidada tiene {outer} pliegues externos. En cada uno se comparan "
        f"{options} configuraciones con {inner} pliegues internos y se reentrena la mejor. "
        "¿Cuántos entrenamientos hace en total?",
        outer * (options * inner + 1),
        f"{outer} × ({options} × {inner} + 1) =",
        {
            "Falta reentrenar la mejor en cada pliegue externo.": outer * options * inner,
            "La búsqueda se repite entera en cada pliegue externo.": options * inner + outer,
        },
        digits=0,
        tolerance=0.1,
    )


@template("El margen de la Z conservadora")
def halving_margin(rng: Generator) -> Question:
    count = whole(rng, 3, 5)
    first = rng.integers(68, 88, count) / 100
    gaps = rng.integers(2, 10, count) * rng.choice([-1, 1], count) / 100
    total = float(np.sum(gaps**2))
    margin = 1.96 * np.sqrt(total / (2 * count))
    return Question(
        f"Divides {count} veces los datos en dos mitades y mides en cada una la exactitud por "
        "validación cruzada. Calcula el margen, 1.96 σ, del intervalo de la Z conservadora.",
        margin,
        f"Las diferencias al cuadrado suman {total:.4f}. El margen es "
        f"1.96 × √({total:.4f}/{2 * count}) =",
        {
            "Falta dividir entre 2: una resta acumula dos varianzas.": margin * np.sqrt(2),
            "Ese es el error típico σ.": margin / 1.96,
        },
        [
            ["División", *range(1, count + 1)],
            ["Una mitad", *(f"{value:.2f}" for value in first)],
            ["La otra", *(f"{value:.2f}" for value in first + gaps)],
        ],
    )
