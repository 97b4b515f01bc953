"""Plantillas de examen del capítulo 15."""

from ...exams.question import Generator, Question, template
from ..exam_data import screening, whole


@template("La brecha entre dos subgrupos")
def false_alarm_gap(rng: Generator) -> Question:
    (first, a), (second, b) = screening(rng), screening(rng)
    gap = a.fp / (a.fp + a.tn) - b.fp / (b.fp + b.tn)
    return Question(
        "La tabla da los resultados de un modelo en dos subgrupos. Calcula la brecha de la tasa de "
        "falsos positivos: la mayor de las dos tasas menos la menor.",
        abs(gap),
        f"Las tasas son {a.fp}/{a.fp + a.tn} y {b.fp}/{b.fp + b.tn}, y la mayor menos la menor da",
        {
            "Has dividido los FP entre todos los casos, y no entre los negativos.": abs(
                a.fp / first.total - b.fp / second.total
            ),
            "Has dividido los FP entre las alarmas: esa es la brecha de la precisión.": abs(
                a.fp / (a.fp + a.tp) - b.fp / (b.fp + b.tp)
            ),
        },
        [
            ["Subgrupo", "VP", "FN", "FP", "VN"],
            ["A", a.tp, a.fn, a.fp, a.tn],
            ["B", b.tp, b.fn, b.fp, b.tn],
        ],
    )


@template("El precio de igualar la precisión")
def rate_for_equal_precision(rng: Generator) -> Question:
    high, low, rate = whole(rng, 30, 55) / 100, whole(rng, 8, 25) / 100, whole(rng, 12, 40) / 100
    factor = (low / (1 - low)) / (high / (1 - high))
    return Question(
        f"La prevalencia es {high:.2f} en el subgrupo A y {low:.2f} en el B. Un modelo tiene la "
        f"misma sensibilidad en los dos, y una tasa de falsos positivos de {rate:.2f} en A. ¿Cuál "
        "debe tener en B para que las precisiones coincidan?",
        rate * factor,
        "Con la misma sensibilidad y la misma precisión, la tasa es proporcional a π/(1 − π): "
        f"{rate:.2f} × ({low:.2f}/{1 - low:.2f})/({high:.2f}/{1 - high:.2f}) =",
        {
            "Con la misma tasa y distinta prevalencia, las precisiones difieren.": rate,
            "Has usado π en lugar de π/(1 − π).": rate * low / high,
            "Has invertido el cociente: con menos prevalencia caben menos FP.": rate / factor,
        },
    )
