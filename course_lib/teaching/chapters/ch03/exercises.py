"""Ejercicios del capítulo 3: la medida F."""

import math
from typing import Any

import course_lib as cl

from ...checker import Exercise, FunctionExercise, ValueExercise
from ..exercise_models import credit_matrix

_SEARCH = 18, 42, 2
_PARTS = cl.ConfusionMatrix([[10, 40], [15, 935]], labels=["defectuosa", "correcta"])
_ACCEPT_ALL = cl.ConfusionMatrix([[0, 50], [0, 950]], labels=_PARTS.labels)
# El peso de la sensibilidad, β², con el que la media armónica de 0.95 y 0.40 vale 0.65.
_TIE_WEIGHT = (1 / 0.65 - 1 / 0.95) / (1 / 0.40 - 1 / 0.65)


def _fbeta(tp: int, fn: int, fp: int, beta: float) -> Any:
    return cl.fbeta(cl.ConfusionMatrix([[tp, fn], [fp, 0]], labels=[1, 0]), beta=beta)


def _weighted(tp: int, fn: int, fp: int, weight: float) -> float:
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)


def _through_precision(tp: int, fn: int, fp: int, beta: float) -> float:
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def _credit_f(beta: float = 2, positive: str = "malo") -> Any:
    return cl.fbeta(credit_matrix(balanced=True), beta=beta, positive=positive)


def _refusing_everyone(beta: float = 2) -> Any:
    totals = credit_matrix(balanced=True).to_frame().sum(axis="columns")
    return _fbeta(totals["malo"], 0, totals["bueno"], beta)


EXERCISES: dict[str, Exercise] = {
    "3.1": ValueExercise(
        answer={f"F{beta}": _fbeta(*_SEARCH, beta) for beta in (0.5, 1, 2)},
        mistakes={
            "Has cruzado F0.5 y F2. El peso β² acompaña a FN, las sentencias que faltan.": {
                f"F{beta}": _fbeta(*_SEARCH, 1 / beta) for beta in (0.5, 2)
            },
            "Has usado β como peso, y el peso es β².": {
                f"F{beta}": _fbeta(*_SEARCH, math.sqrt(beta)) for beta in (0.5, 2)
            },
            "Ese F1 es la media aritmética de la precisión y la sensibilidad. Usa la armónica.": {
                "F1": (18 / 20 + 18 / 60) / 2
            },
            "A F1 le falta el factor 2 del numerador.": {"F1": _fbeta(*_SEARCH, 1) / 2},
            "Las 60 sentencias relevantes incluyen las 18 encontradas: FN son solo las otras.": {
                f"F{beta}": _fbeta(18, 60, 2, beta) for beta in (0.5, 1, 2)
            },
        },
    ),
    "3.2": FunctionExercise(
        solution=_fbeta,
        cases=[
            (12, 3, 8, 2),
            (12, 3, 8, 0.5),
            (5, 20, 1, 3),
            (7, 2, 4, 1),
            (0, 4, 3, 2),
            (3, 5, 0, 2),
            (6, 0, 2, 0.5),
            (0, 6, 0, 1),
        ],
        mistakes={
            "El peso β² debe multiplicar a FN, y lo has puesto en FP.": (
                lambda tp, fn, fp, beta: _fbeta(tp, fp, fn, beta)
            ),
            "Falta elevar β al cuadrado.": (
                lambda tp, fn, fp, beta: _fbeta(tp, fn, fp, math.sqrt(beta))
            ),
            "El factor 1 + β² multiplica a VP también en el denominador.": (
                lambda tp, fn, fp, beta: (1 + beta**2) * tp / (tp + beta**2 * fn + fp)
            ),
            "No usas β: tu función siempre calcula F1.": (
                lambda tp, fn, fp, beta: _fbeta(tp, fn, fp, 1)
            ),
            "Con VP = 0, pasar por la precisión y la sensibilidad lleva a 0/0. Usa la fórmula de "
            "los recuentos.": _through_precision,
            "En Python, la potencia se escribe `beta**2`: `^` es otra operación.": (
                lambda tp, fn, fp, beta: _weighted(tp, fn, fp, beta ^ 2)
            ),
            "`beta * 2` es el doble. El cuadrado se escribe `beta**2`.": (
                lambda tp, fn, fp, beta: _weighted(tp, fn, fp, beta * 2)
            ),
            "Que no haya FP no anula la medida: solo vale 0 cuando VP es 0.": (
                lambda tp, fn, fp, beta: _fbeta(tp, fn, fp, beta) if fp else 0
            ),
            "Que no haya FN no anula la medida: solo vale 0 cuando VP es 0.": (
                lambda tp, fn, fp, beta: _fbeta(tp, fn, fp, beta) if fn else 0
            ),
        },
    ),
    "3.3": ValueExercise(
        answer=math.sqrt(_TIE_WEIGHT),
        labels={"": "β"},
        mistakes={
            "Ese es β², el peso. Falta la raíz cuadrada.": _TIE_WEIGHT,
            "Has dado el peso β² a la precisión, y le corresponde a la sensibilidad.": (
                1 / math.sqrt(_TIE_WEIGHT)
            ),
            "El empate no cae en el punto medio entre 0.5 y 1: F no es lineal en β.": 0.75,
            "Esa es la media geométrica de 0.5 y 1, que cae cerca por casualidad. Iguala las dos F "
            "y despeja.": math.sqrt(0.5),
            "Estás cerca, pero al restar números parecidos el redondeo pesa mucho. Conserva "
            "cuatro decimales hasta el final.": math.sqrt(0.51),
            "Has dado el peso a la precisión, y además falta la raíz: la sensibilidad pesa β².": 1
            / _TIE_WEIGHT,
        },
    ),
    "3.4": ValueExercise(
        answer={
            "F1 bien calculado": cl.f1(_PARTS, positive="defectuosa"),
            "F1 de aceptarlo todo": cl.f1(_ACCEPT_ALL, positive="correcta"),
        },
        # Con una milésima de margen pasaría 0.975, la media aritmética.
        tolerance={"F1 de aceptarlo todo": 0.0005},
        labels={
            "F1 bien calculado": "F1 que debería haber publicado",
            "F1 de aceptarlo todo": "F1 de aceptarlo todo, con el código del equipo",
        },
        mistakes={
            "Ese es el F1 de las piezas correctas. El detector busca las defectuosas, la clase "
            "0.": {"F1 bien calculado": cl.f1(_PARTS, positive="correcta")},
            "Esa es la sensibilidad del detector. F1 la combina con su precisión.": {
                "F1 bien calculado": cl.recall(_PARTS, positive="defectuosa")
            },
            "Aceptarlo todo da 0 con la clase positiva bien elegida. Se pide lo que daría con el "
            "código del equipo.": {
                "F1 de aceptarlo todo": cl.f1(_ACCEPT_ALL, positive="defectuosa")
            },
            "Esa es la exactitud de aceptarlo todo. Su F1 combina ese valor con una sensibilidad "
            "de 1.": {"F1 de aceptarlo todo": cl.accuracy(_ACCEPT_ALL)},
            "Has promediado 0.95 y 1 con la media aritmética. La armónica queda un poco por "
            "debajo.": {"F1 de aceptarlo todo": (0.95 + 1) / 2},
            "Esa es la precisión del detector. F1 la combina con su sensibilidad.": {
                "F1 bien calculado": cl.precision(_PARTS, positive="defectuosa")
            },
            "Esa es la media aritmética de la precisión y la sensibilidad. F1 es la armónica.": {
                "F1 bien calculado": (10 / 25 + 10 / 50) / 2
            },
            "Has promediado el F1 de las dos clases. Da solo el de la que busca el detector.": {
                "F1 bien calculado": cl.f1(_PARTS, average="macro")
            },
            "Ese es el F1 de declarar defectuosas todas las piezas. Aceptarlas es predecir "
            "siempre 1.": {"F1 de aceptarlo todo": _fbeta(50, 0, 950, 1)},
        },
    ),
    "3.5": ValueExercise(
        answer={
            "beta": 2,
            "modelo": "logística con pesos",
            "F": _credit_f,
            "F de rechazarlo todo": _refusing_everyone,
        },
        choices={"modelo": ("logística", "Bayes ingenuo", "logística con pesos")},
        labels={"beta": "β", "modelo": "Modelo ganador", "F": "F del ganador"},
        mistakes={
            "El peso de la sensibilidad es β², así que 4 es β², y no β.": {"beta": 4},
            "Con β < 1 pesa más la precisión, y el banco prima la sensibilidad.": {"beta": 0.5},
            "La logística sin pesos gana en exactitud y en F0.5, pero concede demasiados créditos "
            "malos.": {"modelo": "logística"},
            "Bayes ingenuo queda cerca, pero otro modelo comete menos errores de los dos tipos.": {
                "modelo": "Bayes ingenuo"
            },
            "Ese es el F1 del ganador: falta dar a FN su peso, β².": {"F": lambda: _credit_f(1)},
            "Has puesto 4 en el lugar de β, y eso da a la sensibilidad un peso de 16.": {
                "F": lambda: _credit_f(4)
            },
            "Ese es el F1 de rechazarlo todo. Usa el mismo β que con los modelos.": {
                "F de rechazarlo todo": lambda: _refusing_everyone(1)
            },
            "Has tomado «bueno» como clase positiva.": {"F": lambda: _credit_f(positive="bueno")},
            "Rechazarlo todo es predecir siempre «malo»: su sensibilidad es 1, y su F no es 0.": {
                "F de rechazarlo todo": 0
            },
            "El cuádruple es el peso, β²: saca su raíz en lugar de elevarlo.": {"beta": 16},
            "Has usado β como peso, y el peso es β².": {"F": lambda: _credit_f(math.sqrt(2))},
            "Has puesto el peso β² en FP, y le corresponde a FN.": {
                "beta": 2,
                "F de rechazarlo todo": lambda: _refusing_everyone(0.5),
            },
        },
    ),
}
