"""Plantillas de examen del capítulo 14."""

import numpy as np

from .... import metrics
from ...exams.question import Generator, Question, template
from ..exam_data import matrix_table, screening


@template("La ventaja sobre el clasificador trivial")
def gain_over_baseline(rng: Generator) -> Question:
    cm, c = screening(rng)
    trivial = cm.with_counts(np.outer(cm.true_totals, [0, 1]))
    return Question(
        "Resta a la exactitud de este modelo la del mejor clasificador que responde siempre "
        "lo mismo.",
        metrics.accuracy(cm) - metrics.accuracy(trivial),
        f"El modelo acierta {c.tp + c.tn} casos y responder siempre «sano», {c.fp + c.tn}: "
        f"({c.tp + c.tn} − {c.fp + c.tn})/{cm.total} =",
        {"La línea base no es 0.5, sino la clase mayoritaria.": metrics.accuracy(cm) - 0.5},
        matrix_table(cm),
    )
