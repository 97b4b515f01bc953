"""Correctores del capítulo 14: evalúa tu modelo."""

from functools import cache
from typing import Any

import course_lib as cl
from course_lib.metrics import Costs

from ...checker import AnyOf, Exercise, FunctionExercise, ValueExercise
from ..exercise_models import logistic_matrix


def _fraud_cost(*, missed: int, blocked: int) -> float:
    """El coste por pago de dejar pasar tantos fraudes y bloquear tantos pagos legítimos."""
    cm = cl.ConfusionMatrix(
        [[40 - missed, missed], [blocked, 960 - blocked]], labels=["fraude", "legítimo"]
    )
    costs: Costs = {("fraude", "legítimo"): 50, ("legítimo", "fraude"): 4}
    return float(cl.expected_cost(cm, costs=costs))


def _by_sign(low: float, high: float, _: float) -> str:
    return "mejor" if low > 0 else "peor" if high < 0 else "no concluyente"


def _verdict(low: float, high: float, relevant: float) -> str:
    return "da igual" if -relevant < low and high < relevant else _by_sign(low, high, relevant)


def _sign_first(low: float, high: float, relevant: float) -> str:
    return (_verdict if low <= 0 <= high else _by_sign)(low, high, relevant)


def _doubt_as_tie(low: float, high: float, relevant: float) -> str:
    return "da igual" if low <= 0 <= high else _verdict(low, high, relevant)


def _zero_left_out(low: float, high: float, relevant: float) -> str:
    return _verdict(low or 1e-9, high or -1e-9, relevant)


def _edge_as_tie(low: float, high: float, relevant: float) -> str:
    return _verdict(low, high, relevant + 1e-9)


def _as_cost(low: float, high: float, relevant: float) -> str:
    return _verdict(-high, -low, relevant)


def _beyond_relevant(low: float, high: float, relevant: float) -> str:
    if _verdict(low, high, relevant) == "da igual":
        return "da igual"
    return _by_sign(low - relevant, high + relevant, relevant)


@cache
def _biopsies() -> cl.ConfusionMatrix:
    data = cl.datasets.breast_cancer()
    return logistic_matrix(data.X, data.y, balanced=False)


def _support(label: str) -> int:
    counts = _biopsies().one_vs_rest(label)
    return int(counts.tp + counts.fn)


def _flagged(label: str) -> int:
    counts = _biopsies().one_vs_rest(label)
    return int(counts.tp + counts.fp)


def _hospital() -> dict[str, Any]:
    found = cl.interval(_biopsies(), cl.recall, positive="maligno", rng=0)
    decision = "más casos" if 0.9 in found else "adoptar" if found.low > 0.9 else "descartar"
    return {"positivos": _support("maligno"), "sensibilidad": found.value, "decisión": decision}


EXERCISES: dict[str, Exercise] = {
    "14.1": ValueExercise(
        answer={
            "modelo": _fraud_cost(missed=12, blocked=90),
            "línea base": min(
                _fraud_cost(missed=40, blocked=0), _fraud_cost(missed=0, blocked=960)
            ),
        },
        tolerance=0.01,
        labels={"modelo": "coste del detector", "línea base": "coste del trivial más barato"},
        mistakes={
            "Ese es el coste total del detector. Divídelo entre los 1000 pagos.": {
                "modelo": 1000 * _fraud_cost(missed=12, blocked=90)
            },
            "Ese es el coste total de la línea base. Divídelo entre los 1000 pagos.": {
                "línea base": 1000 * _fraud_cost(missed=40, blocked=0)
            },
            "Has dividido entre los errores. El coste medio se reparte entre todos los pagos.": {
                "modelo": 1000 * _fraud_cost(missed=12, blocked=90) / (12 + 90)
            },
            "Faltan los pagos legítimos bloqueados, que también cuestan.": {
                "modelo": _fraud_cost(missed=12, blocked=0)
            },
            "Has cruzado los costes: los 50 son por cada fraude que pasa.": {
                "modelo": (12 * 4 + 90 * 50) / 1000
            },
            "Esas son las tasas de error. Multiplica cada error por lo que cuesta.": {
                "modelo": (12 + 90) / 1000,
                "línea base": 40 / 1000,
            },
            "Has cruzado los costes en la línea base: cada fraude que pasa cuesta 50.": {
                "línea base": 40 * 4 / 1000
            },
            "Eso cuesta bloquearlo todo. Calcula también lo que cuesta no bloquear nada.": {
                "línea base": _fraud_cost(missed=0, blocked=960)
            },
        },
    ),
    "14.2": FunctionExercise(
        solution=_verdict,
        cases=[
            (0.05, 0.31, 0.02),
            (-0.2, -0.01, 0.05),
            (-0.11, 0.14, 0.05),
            (-0.01, 0.09, 0.05),
            (-0.01, 0.015, 0.02),
            (0.004, 0.016, 0.02),
            (-0.03, -0.01, 0.05),
            (0.0, 0.2, 0.05),
            (-0.2, 0.0, 0.05),
            (0.01, 0.05, 0.05),
            (-0.05, 0.01, 0.05),
        ],
        mistakes={
            "No usas `relevante`: un intervalo estrecho junto al cero es un «da igual».": _by_sign,
            "Mira primero si da igual: una diferencia puede ser segura y no importar.": _sign_first,
            "Contener el cero no es un empate si también caben diferencias que importan.": (
                _doubt_as_tie
            ),
            "Un extremo igual a `relevante` ya importa: usa `<`, no `<=`.": _edge_as_tie,
            "El intervalo es de un ahorro: por encima de cero, el modelo es mejor.": _as_cost,
            "«Mejor» y «peor» se deciden con el cero, no con `relevante`.": _beyond_relevant,
            "Un intervalo con un extremo en el cero lo contiene: usa `>` y `<`.": _zero_left_out,
        },
    ),
    "14.3": ValueExercise(
        answer={"a": True, "b": False, "c": False, "d": False, "e": True},
        mistakes={
            "La frase a habla de la sensibilidad. Compara su límite inferior con 0.75.": {
                "a": False
            },
            "El 0.46 es de un umbral elegido en esas mismas filas: es optimista.": {"b": True},
            "«No concluyente» no demuestra un empate: mira cuánto abarca el intervalo.": {
                "c": True
            },
            "La frase d habla de la precisión, que se calcula sobre las rechazadas.": {"d": True},
            "La frase e habla del AUC, que al azar vale 0.5. Mira su intervalo.": {"e": False},
        },
    ),
    "14.4": ValueExercise(
        answer=_hospital,
        tolerance=0.01,
        labels={"positivos": "tumores malignos"},
        needs_notebook=True,
        mistakes={
            "Has contado los benignos, y la clase positiva es «maligno».": {
                "positivos": lambda: _support("benigno")
            },
            "Esos son los que señala la máquina. La verdad la da el patólogo.": {
                "positivos": lambda: _flagged("maligno")
            },
            "Esos son los malignos detectados. Suma los que se escapan.": {
                "positivos": lambda: int(_biopsies().one_vs_rest("maligno").tp)
            },
            "Esa es la exactitud. La sensibilidad solo cuenta los malignos.": {
                "sensibilidad": lambda: cl.accuracy(_biopsies())
            },
            "Esa es la precisión o la sensibilidad de «benigno». Revisa qué clase buscas y qué "
            "columna es la verdad.": {
                "sensibilidad": lambda: AnyOf(
                    cl.precision(_biopsies(), positive="maligno"),
                    cl.recall(_biopsies(), positive="benigno"),
                )
            },
            "Para adoptarlo, todo el intervalo de la sensibilidad debe pasar de 0.9.": {
                "decisión": "adoptar"
            },
            "Para descartarlo, también el límite superior tendría que quedar bajo 0.9.": {
                "decisión": "descartar"
            },
        },
        choices={"decisión": ("adoptar", "descartar", "más casos")},
    ),
}
