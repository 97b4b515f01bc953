"""Dos proporciones de las mismas filas: solo cuentan aquellas en que los modelos discrepan."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ..arrays import FloatArray, check_choice
from ..display import number, pvalue_text
from ..labels import Column, encode
from ..methods import METHODS, Citable, Method
from ..metrics import Metric
from ..options import explained
from .checks import tail_probability
from .proportions import outcomes, shares_total
from .results import Limits, Tested
from .sample import Sample


@dataclass(frozen=True, repr=False)
class McNemarResult(Citable):
    """Las filas que solo acierta A (``only_a``), las que solo acierta B y su p-valor bilateral.

    ``statistic`` es χ² o, en la prueba exacta, el menor de los dos recuentos.

    >>> McNemarResult(only_a=6, only_b=0, statistic=0, pvalue=0.03125, method="exact").pvalue
    0.03125
    """

    only_a: int
    only_b: int
    statistic: float
    pvalue: float
    method: str

    def _method(self) -> Method:
        return METHODS[f"mcnemar-{self.method}"]

    def _title(self) -> str:
        return "Prueba de McNemar"

    def _rows(self) -> dict[str, str]:
        return {
            "solo acierta A": str(self.only_a),
            "solo acierta B": str(self.only_b),
            **({} if self.method == "exact" else {"χ²": number(self.statistic)}),
            "p-valor": pvalue_text(self.pvalue),
            **self._method_row(),
        }


@explained
def mcnemar(
    y_true: Column,
    pred_a: Column,
    pred_b: Column,
    *,
    method: str = "exact",
    labels: Column | None = None,
) -> McNemarResult:
    """La prueba de McNemar: ¿tienen los dos modelos la misma exactitud?

    Solo cuentan las filas que acierta uno y falla el otro: si son igual de buenos, se reparten
    como los lanzamientos de una moneda. ``"exact"`` usa la binomial; ``"chi2"`` y ``"corrected"``,
    la aproximación χ² sin corrección de continuidad y con ella. Supone filas independientes: para
    grupos, para otra métrica o para el p-valor medio, que es más potente, usa ``compare``.

    >>> mcnemar([1] * 6 + [0], [1] * 6 + [0], [0] * 7).pvalue
    0.03125
    """
    check_choice(method, "method", ("exact", "chi2", "corrected"))
    (true, a, b), _ = encode({"y_true": y_true, "pred_a": pred_a, "pred_b": pred_b}, labels)
    right_a, right_b = a == true, b == true
    only_a, only_b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
    if method == "exact":
        statistic = float(min(only_a, only_b))
        pvalue = _sign_test(only_a, only_b)
    else:
        gap = max(0, abs(only_a - only_b) - (method == "corrected"))
        statistic = gap**2 / max(1, only_a + only_b)
        pvalue = float(special.chdtrc(1, statistic))
    return McNemarResult(only_a, only_b, statistic, pvalue, method)


def exact_test(sample: Sample, metric: Metric, level: float) -> Tested | None:
    """McNemar, con el p-valor medio, y el intervalo de Fay y Lumbard, si se pueden aplicar."""
    counted = outcomes(sample, metric)
    if counted is None or sample.is_grouped or not shares_total(sample, metric):
        return None
    (a, b), either = counted[0], counted[0][0] | counted[1][0]
    only_a, only_b, total = (int(sample.units @ kinds) for kinds in (a & ~b, b & ~a, either))
    tail = tail_probability(level)
    low = _paired_lower(only_a, only_b, total, tail)
    high = 0 - _paired_lower(only_b, only_a, total, tail)
    return Tested(Limits(low, high), _mid_sign_test(only_a, only_b))


def _sign_test(only_a: int, only_b: int) -> float:
    """La probabilidad de que una moneda dé un reparto así de desigual, en cualquier sentido."""
    one_side = special.betainc(max(only_a, only_b, 1), min(only_a, only_b) + 1, 0.5)
    return min(1.0, 2 * float(one_side))


def _mid_sign_test(only_a: int, only_b: int) -> float:
    """Los repartos igual de desiguales cuentan la mitad, si hay alguno que lo sea más."""
    fewer, more = sorted([only_a, only_b])
    exact = _sign_test(more, fewer)
    return (exact + _sign_test(more + 1, fewer - 1)) / 2 if fewer else exact


def _paired_lower(wins: int, losses: int, total: int, tail: float) -> float:
    """La diferencia es (fracción de desacuerdos) × (2 · fracción de ellos que gana A − 1)."""
    grid = (np.arange(400) + 0.5) / 400

    def beta(a: int, b: int) -> FloatArray:
        return special.betaincinv(a, b, grid) if a and b else np.full(1, float(not b))

    lead, split = 2 * beta(wins, losses + 1) - 1, wins + losses
    # Si ese límite favorece a A, lo prudente es suponer pocos desacuerdos; si no, muchos.
    more = int(np.quantile(lead, tail) < 0)
    found = float(np.quantile(np.outer(beta(split + more, total - split + 1 - more), lead), tail))
    return min(found, (wins - losses) / total)
