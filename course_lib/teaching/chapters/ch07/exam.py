"""Plantillas de examen del capítulo 7."""

import numpy as np

from ....significance import PermutationResult
from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("El p-valor de una permutación")
def permutation_pvalue(rng: Generator) -> Question:
    observed, size = whole(rng, 65, 85), whole(rng, 19, 99)
    above, tied = whole(rng, 0, 6), whole(rng, 2, 4)
    null = np.repeat([observed + 1, observed, 0], [above, tied, size - above - tied])
    result = PermutationResult(observed, null)
    return Question(
        f"Un modelo logra una exactitud de {observed / 100:.2f}. De {size} permutaciones de las "
        f"etiquetas, {tied} dan esa misma exactitud y el número de las que la superan es {above}. "
        "Calcula el p-valor.",
        result.pvalue,
        f"Los empates cuentan, y el orden observado también: ({result.count} + 1)/({size} + 1) =",
        {
            "Falta el +1 en el numerador y en el denominador.": result.count / size,
            "Has dejado fuera los empates.": (above + 1) / (size + 1),
        },
    )
