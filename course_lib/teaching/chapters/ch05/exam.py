"""Plantillas de examen del capítulo 5."""

from ....resampling.bootstrap import estimate_632, estimate_632_plus
from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("El estimador .632")
def plain_632(rng: Generator) -> Question:
    apparent, out_of_bag = whole(rng, 1, 15) / 100, whole(rng, 18, 45) / 100
    return Question(
        f"Un modelo tiene un error aparente de {apparent:.2f} y un error fuera de bolsa de "
        f"{out_of_bag:.2f}. Calcula el estimador .632 de su error.",
        estimate_632(apparent, out_of_bag),
        f"El peso mayor va al error fuera de bolsa: 0.368 × {apparent:.2f} + 0.632 × "
        f"{out_of_bag:.2f} =",
        {
            "Has intercambiado los pesos.": estimate_632(out_of_bag, apparent),
            "Falta sumar 0.368 veces el error aparente.": estimate_632(0, out_of_bag),
        },
    )


@template("El estimador .632+")
def plus_632(rng: Generator) -> Question:
    apparent, out_of_bag, chance = (whole(rng, *r) / 100 for r in ((0, 10), (20, 40), (42, 66)))
    gap, base = out_of_bag - apparent, estimate_632(apparent, out_of_bag)
    overfitting = gap / (chance - apparent)
    return Question(
        f"El error aparente de un modelo es {apparent:.2f}; el de fuera de bolsa, "
        f"{out_of_bag:.2f}, y la tasa de error sin información, {chance:.2f}. Calcula el "
        "estimador .632+.",
        estimate_632_plus(apparent, out_of_bag, chance),
        f"El .632 vale {base:.4f} y R = {gap:.2f}/{chance - apparent:.2f} = {overfitting:.4f}. "
        f"Entonces {base:.4f} + {gap:.2f} × 0.368 × 0.632 × R/(1 − 0.368·R) =",
        {"Ese es el .632: falta la corrección por sobreajuste.": base},
    )
