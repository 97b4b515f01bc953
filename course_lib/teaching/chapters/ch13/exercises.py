"""Correctores del capítulo 13: comparar clasificadores."""

from functools import cache
from typing import Any

import numpy as np

import course_lib as cl

from ...checker import AnyOf, Exercise, FunctionExercise, ValueExercise

# Aciertan los dos, solo A, solo B y ninguno.
_A, _B = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [170, 7, 1, 22], axis=1)


def _mcnemar(method: str = "exact") -> float:
    return cl.mcnemar(np.ones_like(_A), _A, _B, method=method).pvalue


def _holm_products(pvalues: Any) -> Any:
    """Cada p-valor por su factor de Holm, sin más retoques."""
    return pvalues * (len(pvalues) - pvalues.argsort().argsort())


def _holm_uncapped(pvalues: Any) -> Any:
    return np.maximum.accumulate(_holm_products(np.sort(pvalues)))[pvalues.argsort().argsort()]


def _holm_one_step(pvalues: Any) -> Any:
    """Compara cada producto con el anterior tal como era antes de subirlo."""
    products = _holm_products(np.sort(pvalues))
    raised = np.maximum(products, np.append(0, products[:-1]))
    return np.minimum(1, raised)[pvalues.argsort().argsort()]


def _published_t(*, n_train: int, n_test: int) -> float | None:
    """La t corregida de 100 diferencias de media 0.012 y desviación típica 0.03."""
    signs = np.tile([-1.0, 1.0], 50)
    differences = 0.012 + 0.03 * signs / signs.std(ddof=1)
    return cl.corrected_t_test(
        differences, 0 * signs, n_train=n_train, n_test=n_test, method="nadeau-bengio"
    ).statistic


@cache
def _logistic_against_neighbors(*, by_cost: bool) -> cl.Comparison:
    """La comparación de dos de los modelos del capítulo en sus filas de prueba."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    data = cl.datasets.german_credit()
    X_train, X_test, y_train, y_test = train_test_split(
        data.X, data.y, test_size=0.3, random_state=1, stratify=data.y
    )
    a, b = (
        make_pipeline(StandardScaler(), model).fit(X_train, y_train).predict(X_test)
        for model in (LogisticRegression(), KNeighborsClassifier(15))
    )
    if by_cost:
        return cl.compare(y_test, a, b, metric=cl.expected_cost, costs=data.costs, rng=1)
    return cl.compare(y_test, a, b, rng=1)


def _verdict() -> dict[str, Any]:
    result = _logistic_against_neighbors(by_cost=True)
    winner = "logística" if result.high < 0 else "k-NN" if result.low > 0 else "no concluyente"
    return {"diferencia": result.difference, "veredicto": winner}


EXERCISES: dict[str, Exercise] = {
    "13.1": ValueExercise(
        answer={"diferencia": _A.mean() - _B.mean(), "p-valor": _mcnemar()},
        labels={"diferencia": "diferencia de exactitud, A − B"},
        mistakes={
            "La exactitud se mide sobre los 200 casos, no solo sobre los desacuerdos.": {
                "diferencia": (7 - 1) / 8
            },
            "Esos son los aciertos de ventaja. Divídelos entre los 200 casos.": {
                "diferencia": 7 - 1
            },
            "Has restado al revés: se pide A − B.": {"diferencia": _B.mean() - _A.mean()},
            "Has contado un solo lado. Un 7 a 1 a favor de B sería igual de extremo.": {
                "p-valor": _mcnemar() / 2
            },
            "Falta el 8 a 0: cuentan el reparto observado y los más desiguales.": {
                "p-valor": 2 * 8 / 256
            },
            "Eso es solo el 7 a 1. Suma el 8 a 0, y cuenta los dos lados.": {"p-valor": 8 / 256},
            "Ese es el p-valor medio. En el exacto, el 7 a 1 cuenta entero.": {
                "p-valor": 2 * (1 + 8 / 2) / 256
            },
            "Esa es la aproximación χ², que con ocho desacuerdos no es fiable.": {
                "p-valor": _mcnemar("chi2")
            },
            "Esa es la χ² con corrección de continuidad, y se pide la prueba exacta.": {
                "p-valor": _mcnemar("corrected")
            },
        },
    ),
    "13.2": FunctionExercise(
        solution=cl.holm,
        cases=[
            (np.array([0.01, 0.2]),),
            (np.array([0.04, 0.01, 0.03]),),
            (np.array([0.6, 0.002, 0.7, 0.02]),),
            (np.array([0.3, 0.012, 0.011, 0.9, 0.05]),),
            (np.array([0.022, 0.02, 0.023, 0.021]),),
        ],
        mistakes={
            "Multiplicas todos por K: eso es Bonferroni. En Holm el factor va bajando.": (
                lambda p: np.minimum(1, p * len(p))
            ),
            "Falta subir cada valor hasta el anterior cuando queda por debajo de él.": (
                lambda p: np.minimum(1, _holm_products(p))
            ),
            "Los devuelves ordenados. Cada uno debe volver a la posición que ocupaba.": (
                lambda p: np.sort(cl.holm(p))
            ),
            "Compara cada valor con el anterior ya subido, no con su producto.": _holm_one_step,
            "Ordena los p-valores antes de multiplicar: el factor K es para el menor.": (
                lambda p: np.minimum(1, np.maximum.accumulate(p * np.arange(len(p), 0, -1)))
            ),
            "Un p-valor ajustado no puede pasar de 1.": _holm_uncapped,
        },
    ),
    "13.3": ValueExercise(
        answer={"t": lambda: _published_t(n_train=9, n_test=1), "significativo": False},
        tolerance=0.01,
        labels={"significativo": "¿es significativa?"},
        mistakes={
            "Esa es la t del artículo, que trata los pliegues como independientes.": {"t": 4},
            "Revisa los dos sumandos: son 1/J, con J = 100, y prueba entre entrenamiento, 1/9.": {
                "t": AnyOf(lambda: _published_t(n_train=10, n_test=1), 0.012 / (0.03 / 3))
            },
            "J cuenta las 100 diferencias, no solo los 10 pliegues de una repetición.": {
                "t": 0.012 / (0.03 * np.sqrt(1 / 10 + 1 / 9))
            },
            "Solo es significativa si la t corregida pasa de 1.98.": {"significativo": True},
            "Con 10 pliegues no se reparte 80/20, sino 90/10.": {
                "t": lambda: _published_t(n_train=8, n_test=2)
            },
            "El 0.03 es s, y en la fórmula va s².": {
                "t": 0.012 / np.sqrt(0.03 * (1 / 100 + 1 / 9))
            },
            "Falta la raíz cuadrada del denominador.": {"t": 0.012 / (0.03**2 * (1 / 100 + 1 / 9))},
            "Has invertido el cociente: las filas de prueba van en el numerador.": {
                "t": lambda: _published_t(n_train=1, n_test=9)
            },
        },
    ),
    "13.4": ValueExercise(
        answer=_verdict,
        choices={"veredicto": ("logística", "k-NN", "no concluyente")},
        labels={"diferencia": "diferencia de coste medio"},
        needs_notebook=True,
        mistakes={
            "Esa es la diferencia de exactitud. Pasa `metric=cl.expected_cost` y los costes.": {
                "diferencia": lambda: _logistic_against_neighbors(by_cost=False).difference
            },
            "Has restado al revés: el modelo A es la logística.": {
                "diferencia": lambda: -_logistic_against_neighbors(by_cost=True).difference
            },
            "En un coste, una diferencia A − B negativa favorece a A.": {"veredicto": "k-NN"},
            "En exactitud no es concluyente, pero mira el intervalo de la diferencia de coste.": {
                "veredicto": "no concluyente"
            },
        },
    ),
    "13.5": ValueExercise(
        answer=6 / 16,
        labels={"": "p-valor"},
        mistakes={
            "Has contado un solo lado. Una suma de −10 es tan extrema como una de 10.": 3 / 16,
            "Los empates cuentan: incluye las sumas que valen justo 10 o −10.": 2 / 16,
            "Eso es McNemar, que cuenta un 3 a 1 sin mirar cuánto cuesta cada error.": 10 / 16,
            "Eso da el p-valor medio. En el exacto cuentan enteras las sumas de 10, y hay dos, "
            "porque los unos se cancelan en cualquier orden.": 4 / 16,
            "Cuentan las sumas de 10 o más y las de −10 o menos, no una sola combinación.": 1 / 16,
            "Esas son las combinaciones extremas. Divídelas entre las 16 posibles.": 6,
            "No sumes 1: entre las 16 combinaciones ya está la observada.": 7 / 17,
        },
    ),
}
