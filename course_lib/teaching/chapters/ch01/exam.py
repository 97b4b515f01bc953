"""Plantillas de examen del capítulo 1."""

from ...exams.question import Generator, Question, template
from ..exam_data import matrix_table, screening, three_classes


@template("Completar una matriz")
def missing_cell(rng: Generator) -> Question:
    cm, c = screening(rng)
    positives, alarms = cm.true_totals[0], cm.predicted_totals[0]
    return Question(
        f"De {cm.total} pacientes, {positives} están enfermos. Una prueba da positivo en {alarms} "
        f"pacientes, y {c.tp} de ellos están enfermos. ¿Cuántos verdaderos negativos hay?",
        c.tn,
        f"Hay {c.fp + c.tn} sanos y {alarms} − {c.tp} = {c.fp} falsos positivos, así que "
        f"VN = {c.fp + c.tn} − {c.fp} =",
        {
            "Esos son todos los sanos: falta restar los falsos positivos.": c.fp + c.tn,
            "Esas son todas las predicciones negativas: incluyen los falsos negativos.": c.fn
            + c.tn,
        },
        digits=0,
        tolerance=0.1,
    )


@template("Normalizar por filas")
def row_share(rng: Generator) -> Question:
    cm = three_classes(rng)
    i, j = rng.choice(3, 2, replace=False)
    true, predicted = cm.labels[i], cm.labels[j]
    return Question(
        f"¿Qué fracción de los casos de la clase {true} se clasifica como {predicted}?",
        cm.normalize().to_numpy()[i, j],
        f"Se divide la celda entre el total de su fila: {cm.counts[i, j]}/{cm.true_totals[i]} =",
        {
            "Has dividido entre el total de la columna.": cm.normalize("predicted").to_numpy()[
                i, j
            ],
            "Has dividido entre el total de casos.": cm.normalize("all").to_numpy()[i, j],
        },
        matrix_table(cm),
    )
