"""Lo que el informe concluye de unas probabilidades: si informan, y si se cumplen."""

import math
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from ..arrays import FloatArray, IntArray
from ..documents import Finding, Notation, Tone
from ..metrics import unwrap
from .analysis import Analysis

#: Un desvío relativo sin importancia. Con muchas filas, hasta uno así se sale del intervalo.
_SLIGHT = 0.1
_DISTRUST = "No te fíes de las probabilidades"
_UNCALIBRATED = "Las probabilidades informan, pero"
_CALIBRATE = "Antes de leerlas como un riesgo, comprueba la calibración y corrígela."
_FREQUENCIES = "de anunciar siempre la frecuencia de cada clase"


class Calibration:
    def __init__(self, analysis: Analysis, name: str, write: Notation) -> None:
        self.analysis, self.write = analysis, write
        self.cases, self.model = analysis.cases, analysis.cases.models[name]
        self.metrics, self.versus = analysis.estimates[name], analysis.against_trivial[name]
        self.scores = np.asarray(self.model.scores)

    def findings(self) -> Iterator[Finding]:
        metrics, against, write = self.metrics, self.versus, self.write
        if "log_loss" in metrics and math.isinf(metrics["log_loss"].value):
            if (least := self._loss_if_rounded()) > (trivial := metrics["log_loss"].baseline):
                figures = (
                    "Da probabilidad 0 a la clase real de algún caso. Aunque fuera por redondear, "
                    f"su pérdida logarítmica sería al menos {write.number(least)}, frente a "
                    f"{write.number(trivial)} {_FREQUENCIES}."
                )
                yield Finding("doubt", f"{_DISTRUST}.", figures, _CALIBRATE)
                return
            yield Finding(
                "doubt",
                "En algún caso, la clase real recibe probabilidad 0.",
                advice="Por eso la pérdida logarítmica es infinita. Pasa al redondear, y con "
                "modelos que dan ceros exactos, como un árbol.",
            )
        # De la peor prueba: -1 es perder con claridad; 1, ganar con claridad.
        standing = {
            key: self.analysis.gain(key, against[key]) * (1 if against[key].conclusive else 0.5)
            for key in ("log_loss", "brier_score")
            if key in against
        }
        if not standing:
            return
        key = min(standing, key=standing.__getitem__)
        detail = (
            f"Su {self.analysis.names[key]} es "
            f"{write.number(against[key].value_a)}, frente a {write.number(against[key].value_b)} "
            f"{_FREQUENCIES}."
        )
        bias, (excess, evidence) = self._bias(), self._boldness()
        if standing[key] == -1 or bias or excess:
            tone: Tone = "bad" if standing[key] == -1 else "doubt"
            figures = " ".join(filter(None, [detail * (standing[key] < 0), evidence, bias]))
            # El defecto va en el titular, para que solo se junten los modelos que lo comparten.
            headline = _DISTRUST + f", que {excess}" * bool(excess)
            if standing[key] == 1:
                headline = f"{_UNCALIBRATED} {excess or 'están mal calibradas'}"
            yield Finding(tone, f"{headline}.", figures, _CALIBRATE)
        elif standing[key] == 1:
            advice = "Eso no prueba que estén calibradas: mira el gráfico."
            yield Finding("good", "Las probabilidades informan.", detail, advice)
        elif not self.model.has_constant_scores:
            yield Finding("doubt", "No se sabe si las probabilidades informan.", detail)

    @cached_property
    def _table(self) -> tuple[FloatArray, IntArray]:
        """Una columna de probabilidades por clase, y cuál es en cada fila la de la clase real."""
        cases, p = self.cases, self.scores
        if p.ndim == 1:
            return np.column_stack([1 - p, p]), cases.is_positive.astype(int)
        position = {label: index for index, label in enumerate(self.model.columns)}
        return p, np.array([position.get(label, 0) for label in cases.labels])[cases.true.codes]

    def _loss_if_rounded(self) -> float:
        """La pérdida logarítmica si a cada probabilidad el redondeo le quitó todo lo posible."""
        table, true = self._table
        if self.model.table is not None:
            rest = self.model.table.drop(columns=[self.cases.positive]).sum(axis=1)
            table = np.column_stack([rest, self.scores])
        # Quien escribe en algún caso 1e-30 no ha redondeado a dos decimales.
        most = 0.05 if np.allclose(table, table.round(1)) else 0.005
        lost = np.minimum(np.where(table > 0, table, 1).min(axis=0) / 2, most)[true]
        return float(-np.log(np.minimum(table[np.arange(len(true)), true] + lost, 1)).mean())

    def _bias(self) -> str:
        """Unas probabilidades pueden ganar a las triviales y estar infladas para alguna clase."""
        cases, announced = self.cases, np.atleast_1d(self.scores.mean(axis=0))
        labels = self.model.columns if cases.positive is None else (cases.positive,)
        share = dict(zip(cases.labels, cases.sizes / len(cases.true), strict=True))
        observed = np.array([share.get(label, 0) for label in labels])
        excess = announced - observed
        excess *= np.abs(excess) >= _SLIGHT * np.minimum(observed, 1 - observed)
        # Se pone a prueba la clase que más se desvía, descontando que se ha elegido por eso.
        worst = np.abs(excess / np.sqrt((announced * (1 - announced)).clip(1e-12))).argmax()
        if not excess[worst]:
            return ""
        found = self.analysis.prevalence(labels[worst], len(labels) if len(labels) > 2 else 1)
        if math.isnan(found.low) or announced[worst] in found:
            return ""
        decimals = max(1, math.ceil(-math.log10(100 * abs(excess[worst]))))
        percent = partial(self.write.percent, decimals=decimals)
        return (
            f"De media anuncia un {percent(announced[worst])} de «{labels[worst]}», y hay un "
            f"{percent(found.value)}."
        )

    def _boldness(self) -> tuple[str, str]:
        """Unas probabilidades anuncian también su propio Brier, que es el de estar calibradas.

        Si no es ese, devuelve de qué pecan y las cifras.
        """
        found, p = self.metrics.get("brier_score"), self.scores
        if found is None:
            return "", ""
        is_whole = unwrap(self.analysis.metrics["brier_score"])[1].get("positive") is None
        if is_whole and p.ndim == 1 and len(self.cases.labels) > 2:
            return "", ""
        table, true = self._table
        scale = 1 if table.shape[1] > 2 else 0.5
        promised = scale * float((table * (1 - table)).sum(axis=1).mean())
        if math.isnan(found.low) or promised in found:
            return "", ""
        # Errar la media también aparta un Brier del otro: la distancia debe seguir al corregirla.
        is_bold, table = promised < found.low, _centred(table, true)
        gap = 2 * scale * np.mean((table**2).sum(axis=1) - table[np.arange(len(true)), true])
        # Esa distancia es 2 · (1 − pendiente) · varianza.
        floor = _SLIGHT * min(found.value, 2 * scale * table.var(axis=0).sum()) + 1e-9
        margin = found.value - found.low if is_bold else found.high - found.value
        if (gap if is_bold else -gap) <= max(floor, margin):
            return "", ""
        return (
            f"son demasiado {'seguras' if is_bold else 'prudentes'}",
            f"Si se cumplieran, su puntuación de Brier rondaría {self.write.number(promised)}, y "
            f"es {self.write.number(found.value)}.",
        )


def _centred(table: FloatArray, true: IntArray) -> FloatArray:
    """Las probabilidades, con cada clase ponderada para que de media anuncien su frecuencia."""
    table, shares = table + 1e-12, np.bincount(true, minlength=table.shape[1]) / len(true)
    weights = np.ones(table.shape[1])
    for _ in range(30):
        weights = shares * len(true) / ((1 / (table @ weights)) @ table)
    return np.asarray(table * weights / (table @ weights)[:, None])
