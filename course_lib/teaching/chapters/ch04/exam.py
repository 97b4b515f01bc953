"""Plantillas de examen del capítulo 4."""

from .... import metrics
from ...exams.question import Generator, Question, template
from ..exam_data import matrix_table, three_classes


@template("Sensibilidad macro")
def macro_recall(rng: Generator) -> Question:
    cm = three_classes(rng)
    terms = " + ".join(f"{h}/{n}" for h, n in zip(cm.diagonal, cm.true_totals, strict=True))
    return Question(
        "Calcula el promedio macro de la sensibilidad.",
        metrics.recall(cm, average="macro"),
        f"Es la media simple de las tres sensibilidades: ({terms})/3 =",
        {
            "Ese es el promedio micro, igual a la exactitud.": metrics.recall(cm, average="micro"),
            "Has dividido por columnas: eso es la precisión.": metrics.precision(
                cm, average="macro"
            ),
        },
        matrix_table(cm),
    )


@template("Precisión ponderada")
def weighted_precision(rng: Generator) -> Question:
    cm = three_classes(rng)
    parts = zip(cm.true_totals, cm.diagonal, cm.predicted_totals, strict=True)
    terms = " + ".join(f"{support} × {hits}/{predicted}" for support, hits, predicted in parts)
    return Question(
        "Calcula el promedio ponderado de la precisión.",
        metrics.precision(cm, average="weighted"),
        f"Cada precisión pesa lo que el soporte de su clase: ({terms})/{cm.total} =",
        {
            "Ese es el promedio macro.": metrics.precision(cm, average="macro"),
            "Eso es la exactitud. Los pesos son los totales de las filas.": metrics.accuracy(cm),
        },
        matrix_table(cm),
    )
