"""Lo que el informe concluye de unas probabilidades: si informan, y si se cumplen."""

import math
from collections.abc import Iterator

import numpy as np

from ..documents import Finding, Notation, Tone
from ..metrics import unwrap
from .analysis import Analysis

#: Un desvío relativo sin importancia. Con muchas filas, hasta uno así se sale del intervalo.
_SLIGHT = 0.1
_DISTRUST = "No te fíes de las probabilidades."
_UNCALIBRATED = "Las probabilidades informan, pero están mal calibradas."
_CALIBRATE = "Antes de leerlas como un riesgo, comprueba la calibración y corrígela."
_FREQUENCIES = "de anunciar siempre la frecuencia de cada clase"


class Calibration:
    def __init__(self, analysis: Analysis, name: str, write: Notation) -> None:
        self.analysis, self.write = analysis, write
        self.cases, self.model = analysis.cases, analysis.cases.models[name]
        self.metrics, self.versus = analysis.estimates[name], analysis.against_trivial[name]

    def findings(self) -> Iterator[Finding]:
        metrics, against, write = self.metrics, self.versus, self.write
        if "log_loss" in metrics and math.isinf(metrics["log_loss"].value):
            if (least := self._loss_if_rounded()) > (trivial := metrics["log_loss"].baseline):
                figures = (
                    "Da probabilidad 0 a la clase real de algún caso. Aunque fuera por redondear, "
                    f"su pérdida logarítmica sería al menos {write.number(least)}, frente a "
                    f"{write.number(trivial)} {_FREQUENCIES}."
                )
                yield Finding("doubt", _DISTRUST, figures, _CALIBRATE)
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
        flaw = self._bias() or self._boldness()
        if standing[key] == -1 or flaw:
            tone: Tone = "bad" if standing[key] == -1 else "doubt"
            figures = f"{detail * (standing[key] < 0)} {flaw}".strip()
            headline = _UNCALIBRATED if standing[key] == 1 else _DISTRUST
            yield Finding(tone, headline, figures, _CALIBRATE)
        elif standing[key] == 1:
            advice = "Eso no prueba que estén calibradas: mira el gráfico."
            yield Finding("good", "Las probabilidades informan.", detail, advice)
        else:
            yield Finding("doubt", "No se sabe si las probabilidades informan.", detail)

    def _loss_if_rounded(self) -> float:
        """La pérdida logarítmica si cada 0 fuera un 0.005, lo más que ocultan dos decimales."""
        cases, scores = self.cases, np.asarray(self.model.scores)
        if scores.ndim == 1:
            given = np.where(cases.is_positive, scores, 1 - scores)
        else:
            position = {label: index for index, label in enumerate(self.model.columns)}
            columns = np.array([position.get(label, 0) for label in cases.labels])
            given = scores[np.arange(len(scores)), columns[cases.true.codes]]
        return float(-np.log(np.where(given > 0, given, 0.005)).mean())

    def _bias(self) -> str:
        """Unas probabilidades pueden ganar a las triviales y estar infladas para alguna clase."""
        cases, percent = self.cases, self.write.percent
        announced = np.atleast_1d(np.asarray(self.model.scores).mean(axis=0))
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
        return (
            f"De media anuncia un {percent(announced[worst])} de «{labels[worst]}», y hay un "
            f"{percent(found.value)}."
        )

    def _boldness(self) -> str:
        """Unas probabilidades anuncian también su propio Brier, que es el de estar calibradas."""
        found, p = self.metrics.get("brier_score"), np.asarray(self.model.scores)
        if found is None:
            return ""
        is_whole = unwrap(self.analysis.metrics["brier_score"])[1].get("positive") is None
        if is_whole and p.ndim == 1 and len(self.cases.labels) > 2:
            return ""
        promised = float(np.mean(p * (1 - p)))
        promised *= p.shape[1] if p.ndim == 2 and p.shape[1] > 2 else 1
        is_bold = promised < found.low and promised < (1 - _SLIGHT) * found.value
        is_timid = promised > found.high and promised > (1 + _SLIGHT) * found.value
        if not (is_bold or is_timid):
            return ""
        return (
            f"Son demasiado {'seguras' if is_bold else 'prudentes'}: si se cumplieran, su "
            f"puntuación de Brier rondaría {self.write.number(promised)}, y es "
            f"{self.write.number(found.value)}."
        )
