"""Plantillas de examen del capítulo 17."""

from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("La tasa corregida de un juez")
def judges_rate(rng: Generator) -> Question:
    good, bad = 10 * whole(rng, 10, 16), 10 * whole(rng, 5, 9)
    tp, fp, passed = good - whole(rng, 2, 9), whole(rng, 11, 22), whole(rng, 560, 820)
    recall, alarms, observed = tp / good, fp / bad, passed / 1000
    return Question(
        f"Un juez automático aprueba {passed} de 1000 respuestas. En otra muestra, revisada con "
        f"cuidado, aprueba {tp} de las {good} correctas y {fp} de las {bad} incorrectas. Estima "
        "qué fracción de las 1000 es correcta, con la corrección de Rogan y Gladen.",
        (observed - alarms) / (recall - alarms),
        "Se resta la tasa de falsos positivos a la tasa del juez y a su sensibilidad: "
        f"({observed:.3f} − {fp}/{bad})/({tp}/{good} − {fp}/{bad}) =",
        {
            "Esa es la tasa del juez, sin corregir.": observed,
            "Falta dividir entre la sensibilidad menos la tasa de falsos positivos.": (
                observed - alarms
            ),
            "En el denominador también se resta la tasa de falsos positivos.": (
                (observed - alarms) / recall
            ),
        },
    )


@template("La exactitud con etiquetas erróneas")
def noisy_accuracy(rng: Generator) -> Question:
    right, wrong = whole(rng, 70, 92), whole(rng, 6, 20)
    a, e = right / 100, wrong / 100
    return Question(
        f"Un clasificador de dos clases acierta la clase real en el {right} % de los casos. El "
        f"{wrong} % de las etiquetas de prueba están cambiadas, al azar y sin relación con sus "
        "errores. ¿Qué exactitud esperas medir con esas etiquetas?",
        a * (1 - e) + (1 - a) * e,
        "Modelo y etiqueta coinciden si aciertan los dos o si fallan los dos: "
        f"{a:.2f} · {1 - e:.2f} + {1 - a:.2f} · {e:.2f} =",
        {
            "Faltan los casos en que fallan los dos, que cuentan como aciertos.": a * (1 - e),
            "No toda etiqueta cambiada resta un acierto: algunas caen en sus errores.": a - e,
            "Ese es el techo: lo que mediría un modelo perfecto.": 1 - e,
        },
    )
