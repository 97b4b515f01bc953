"""Plantillas de examen del capítulo 16."""

from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("La prevalencia en otro hospital")
def new_prevalence(rng: Generator) -> Question:
    recall, fpr = whole(rng, 65, 90) / 100, whole(rng, 5, 18) / 100
    alarms = whole(rng, 22, 45) / 100
    return Question(
        f"Un modelo tiene sensibilidad {recall:.2f} y especificidad {1 - fpr:.2f}. En otro "
        f"hospital, donde solo cambia la prevalencia, su tasa de alarmas es {alarms:.2f}. Estima "
        "la prevalencia en ese hospital.",
        (alarms - fpr) / (recall - fpr),
        f"La tasa de falsos positivos es {fpr:.2f}. Al despejar la prevalencia queda "
        f"({alarms:.2f} − {fpr:.2f})/({recall:.2f} − {fpr:.2f}) =",
        {
            "Esa es la tasa de alarmas: incluye los FP y deja fuera los FN.": alarms,
            "Falta dividir entre la sensibilidad menos la tasa de falsos positivos.": alarms - fpr,
            "Resta la tasa de falsos positivos también en el denominador.": (alarms - fpr) / recall,
        },
    )


@template("Una probabilidad con otra prevalencia")
def adjusted_probability(rng: Generator) -> Question:
    p, old, new = whole(rng, 55, 90) / 100, whole(rng, 25, 45) / 100, whole(rng, 4, 15) / 100
    odds, factor = p / (1 - p), new / (1 - new) / (old / (1 - old))
    return Question(
        f"Un modelo, calibrado donde la prevalencia es {old:.2f}, da a un paciente una "
        f"probabilidad de {p:.2f}. Corrígela para un centro en el que solo cambia la prevalencia, "
        f"que es {new:.2f}.",
        odds * factor / (1 + odds * factor),
        f"La razón {p:.2f}/{1 - p:.2f} se multiplica por ({new:.2f}/{1 - new:.2f})/"
        f"({old:.2f}/{1 - old:.2f}) y da r = {odds * factor:.4f}. La probabilidad es r/(1 + r) =",
        {
            "Esa es la razón: falta convertirla en probabilidad.": odds * factor,
            "Se multiplican las razones, no las probabilidades.": p * new / old,
            "Has intercambiado las dos prevalencias.": odds / (factor + odds),
        },
    )
