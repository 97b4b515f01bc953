"""Lo que el informe concluye de un modelo: de sus decisiones, su orden y sus probabilidades."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import ratio
from ..curves import ThresholdChoice
from ..display import counted, cut_text, named
from ..documents import Finding, Notation
from ..significance import PermutationResult
from .analysis import Analysis
from .calibration import Calibration
from .cases import reads_matrix
from .phrases import FEW, headed, models

_COSTS_OPTION = "--coste (costs= en Python)"
#: Cuánto debe pasar la clase más frecuente de su parte para que las dos exactitudes discrepen.
_UNEVEN = 0.1
_LUCK = "puede deberse a qué casos han tocado"


class Verdicts:
    """Cada método público trata un tema, y calla si no tiene nada que decir.

    Fuera de ``decisions``, los titulares no llevan cifras ni sujeto, para que sirvan a varios
    modelos a la vez.
    """

    def __init__(self, analysis: Analysis, name: str, write: Notation) -> None:
        self.analysis, self.name, self.write = analysis, name, write
        self.cases, self.model = analysis.cases, analysis.cases.models[name]
        self.metrics, self.versus = analysis.estimates[name], analysis.against_trivial[name]
        self.cm, self.hard_scores = self.model.matrix, self.model.hard_scores_note
        self.auc = None if self.hard_scores else self.metrics.get("roc_auc")
        side = analysis.side_of_baseline(name, "roc_auc") if self.auc else 0
        self.is_inverted, self.can_order = side < 0, side > 0

    @property
    def chance(self) -> PermutationResult | None:
        """Quien gana al modelo trivial ya supera al azar; quien sabe ordenar, también."""
        is_settled = self.can_order or self.analysis.beats_trivial(self.name)
        return None if is_settled else self.analysis.chance(self.name)

    def suspicions(self) -> Iterator[Finding]:
        """Señales de que las puntuaciones, o los costes, no son los que se cree."""
        if self.auc and self.is_inverted:
            whose = "su clase" if self.cases.positive is None else f"«{self.cases.positive}»"
            yield Finding(
                "bad",
                f"Puede que la puntuación no sea la de {whose}.",
                f"Ordena los casos al revés: su AUC es {self.write.estimate(self.auc)}.",
                "Si es así, ni el AUC, ni las curvas, ni la calibración valen. No se han "
                "invertido: revisa la columna y la clase positiva.",
            )
        if free := self._free_errors():
            yield Finding(
                "doubt",
                "Hay errores que salen gratis.",
                f"Comete {free} de esos errores.",
                "Lo que no tiene coste indicado cuesta 0. Si es un olvido, ni el coste ni el "
                "umbral valen.",
            )

    def decisions(self) -> Iterator[Finding]:
        """¿Sirven sus respuestas? Entre varios modelos, cada uno ocupa un solo punto."""
        other = [*self._when_balanced(), *self._when_ordinal()]
        classes, weak = list(self._classes()), list(self._weakest())
        said = [*self._against_trivial(), *(other or self._against_chance()), *classes, *weak]
        if len(self.cases.models) == 1:
            yield from said
        elif said:
            first, *rest = said
            if len(self.cases.models) > 2 and self.name != self.analysis.detailed[0]:
                first = replace(first, detail=f"{self._result()}.", advice="")
                rest = [
                    Finding(each.tone, each.headline, each.detail * (each in weak))
                    for each in rest
                    if each.tone == "bad" or each in (*other, *classes, *weak, rest[-1])
                ]
            headline, more = headed(models(self.name), first.headline), " ".join(map(str, rest))
            yield replace(first, headline=headline, advice=f"{first.advice} {more}".strip())

    def order(self) -> Iterator[Finding]:
        """¿Ponen sus puntuaciones a los positivos por delante, sea cual sea el umbral?"""
        if self.hard_scores and self.cases.has_contrast:
            own = "Sus probabilidades solo valen 0 o 1, así que describen un único umbral."
            advice = own if self.cases.out_of_fold else self.hard_scores
            yield Finding("doubt", "El AUC y las curvas dicen poco.", advice=advice)
        if self.auc is None or self.is_inverted or math.isnan(self.auc.low):
            return
        detail = f"{self.analysis.names['roc_auc']} de {self.write.estimate(self.auc)}."
        if self.can_order:
            yield Finding("good", "Las puntuaciones sirven para ordenar los casos.", detail)
        elif self.model.has_constant_scores:
            yield Finding("bad", "Todos los casos reciben la misma puntuación: no los ordena.")
        else:
            headline = "No se sabe si las puntuaciones sirven para ordenar los casos."
            advice = f"Al azar, el AUC vale {self.write.marked('0.5')}"
            luck = ", y entre varios modelos alguno puede apartarse así por suerte"
            yield Finding("doubt", headline, detail, f"{advice}{luck * (0.5 not in self.auc)}.")

    def threshold(self) -> Iterator[Finding]:
        """Solo aconseja moverlo si la mejora no cabe en el intervalo del valor actual."""
        best, has_costs = self.analysis.thresholds.get(self.name), self.analysis.costs is not None
        if best is None or not self.can_order:
            return
        now = self.analysis.with_own_threshold(self.name)
        improves = (now.value - best.value if has_costs else best.value - now.value) > 1e-12
        if not improves or (best.value in now and self.model.only_answer is None):
            return
        if not best.matrix.predicted_totals.all():
            headline = "Con estos costes, ningún umbral gana a responder siempre lo mismo."
            yield Finding("bad", headline, self.with_threshold(best))
        else:
            yield Finding(
                "doubt",
                "Prueba otro umbral.",
                self.with_threshold(best),
                "La mejora es optimista, porque el umbral se elige con estas mismas filas."
                + f" Cuál conviene depende de lo que cueste cada error: {_COSTS_OPTION}."
                * (not has_costs)
                + " Para medirla bien, valida el modelo dentro de un TunedThresholdClassifierCV."
                * self.analysis.is_procedure,
            )

    def with_threshold(self, best: ThresholdChoice) -> str:
        """Qué pasaría con otro umbral, escrito de modo que al copiarlo dé la misma matriz."""
        positive, write = self.cases.positive, self.write
        rule, c = f"No respondiendo nunca «{positive}»", best.matrix.one_vs_rest(positive)
        if not c.fn + c.tn:
            rule = f"Respondiendo siempre «{positive}»"
        elif math.isfinite(best.threshold):
            cut = write.marked(cut_text(best.threshold, best.below))
            rule = f"Respondiendo «{positive}» desde el umbral {cut}"
        now, has_costs = self.analysis.with_own_threshold(self.name), self.analysis.costs
        change = "el coste medio bajaría" if has_costs else "la exactitud equilibrada subiría"
        return (
            f"{rule}, {change} de {write.amount(now.value)} a {write.amount(best.value)} "
            f"({c.fn}\u00a0FN y {c.fp}\u00a0FP)."
        )

    def probabilities(self) -> Iterator[Finding]:
        """¿Valen más que anunciar a todos los casos la frecuencia de cada clase?"""
        if not (self.hard_scores or self.is_inverted):
            yield from Calibration(self.analysis, self.name, self.write).findings()

    def oddities(self) -> Iterator[Finding]:
        """Lo que suele delatar un descuido."""
        cases, real, predicted = self.cases, self.cases.sizes, self.cm.predicted_totals
        ignored = [cases.labels[i] for i in np.flatnonzero((real > 0) & (predicted == 0))]
        if ignored and self.model.only_answer is None:
            yield Finding("bad", "Hay clases que nunca se predicen.", f"Falta {named(ignored)}.")
        invented = [cases.labels[i] for i in np.flatnonzero((real == 0) & (predicted > 0))]
        invented = [label for label in invented if label != cases.positive]
        if invented and len(cases.labels) > 2:
            yield Finding(
                "doubt",
                "Hay respuestas que no están entre las clases reales.",
                f"Responde {named(invented)}.",
                "Cuentan como errores. Comprueba que no son erratas.",
            )
        if self.cm.diagonal.sum() == self.cm.total >= FEW and cases.has_contrast:
            yield Finding(
                "doubt",
                "No hay ni un error.",
                advice="Comprueba que estas filas no se usaron para entrenar y que ningún "
                "atributo delata la clase.",
            )

    def _against_trivial(self) -> Iterator[Finding]:
        analysis, key = self.analysis, self.analysis.decisive
        if np.count_nonzero(self.cases.sizes) < 2:
            return
        versus, metric = self.versus[key], analysis.metrics[key]
        rival = f"responder siempre «{analysis.answer}»"
        rival = rival if reads_matrix(metric) else "un modelo trivial"
        topic, gain = f"En {analysis.names[key]}", analysis.gain(key, versus)
        own, shown = self.metrics[key], self._shown
        limits = f"intervalo del {self.write.confidence}: de {shown(own.low)} a {shown(own.high)}"
        limits = "sin intervalo" if math.isnan(own.low) else limits
        figures = f"{self._result()} ({limits}); el modelo trivial, {shown(own.baseline)}"
        evidence = self.write.evidence(versus.pvalue, at_floor=versus.at_floor)
        only = self.model.only_answer
        if not analysis.can_beat_trivial:
            advice = (
                "Responder siempre lo mismo puede ser perfecto en cada métrica pedida. Añade a "
                "cross_evaluate una que mire los dos errores, como cl.balanced_accuracy."
            )
            headline = f"{topic}, no tiene sentido compararlo con un modelo trivial."
            yield Finding("plain", headline, f"{self._result()} ({limits}).", advice)
        elif analysis.beats_trivial(self.name):
            yield Finding("good", f"{topic}, mejora a {rival}.", f"{figures} ({evidence}).")
            if only is not None:  # Pasa si lo que gana son sus puntuaciones.
                yield Finding("bad", f"Aun así, responde «{only}» a todos los casos.")
        elif only is not None and self.can_order:
            cause = "con este umbral " * (len(self.cases.labels) == 2)
            headline = f"Sabe ordenar los casos, pero {cause}responde siempre «{only}»."
            yield Finding("doubt", headline, f"{figures}.")
        elif math.isnan(versus.difference):
            yield Finding("plain", f"{topic}, no se puede comparar con {rival}.", f"{figures}.")
        elif gain > 0:
            headline = f"{topic}, frente a {rival}: no concluyente."
            yield Finding("doubt", headline, f"{figures} ({evidence}).", f"La ventaja {_LUCK}.")
        else:
            # Quedar por debajo en estas filas no demuestra que el modelo sea peor.
            advice = f"La desventaja {'es concluyente' if versus.conclusive else _LUCK}."
            detail = f"{figures} ({evidence})." if gain else f"{figures}."
            yield Finding("bad", f"{topic}, no mejora a {rival}.", detail, advice * bool(gain))

    def _result(self) -> str:
        key = self.analysis.decisive
        value = self._shown(self.metrics[key].value)
        if key == "accuracy" and not self.analysis.is_procedure:
            return (
                f"Acierta {self.cm.diagonal.sum()} de {counted(self.cm.total, 'caso')}, el {value}"
            )
        return f"Cuesta {value} por caso" if key == "expected_cost" else f"Obtiene {value}"

    def _shown(self, value: float) -> str:
        key, write = self.analysis.decisive, self.write
        if key == "accuracy":
            return write.percent(value)
        return write.amount(value) if key == "expected_cost" else write.number(value)

    def _when_balanced(self) -> Iterator[Finding]:
        """Quien busca una clase rara suele perder exactitud a cambio de encontrarla."""
        analysis, found = self.analysis, self.metrics.get("balanced_accuracy")
        if analysis.decisive != "accuracy" or analysis.beats_trivial(self.name):
            return
        if self.metrics["accuracy"].baseline <= 1 / np.count_nonzero(self.cases.sizes) + _UNEVEN:
            return
        if found is None:
            yield Finding(
                "plain",
                "Con clases tan desiguales, la exactitud premia ignorar las raras.",
                advice="Si son las que buscas, añade cl.balanced_accuracy o cl.expected_cost a las "
                "métricas de cross_evaluate.",
            )
            return
        is_luck = self.chance is not None and not self._beats_chance(self.chance)
        is_above = analysis.side_of_baseline(self.name, "balanced_accuracy") > 0
        if is_above and not is_luck:
            yield Finding(
                "plain",
                "En exactitud equilibrada, donde todas las clases pesan igual, sí le gana.",
                f"Obtiene {self.write.estimate(found)}, frente a "
                f"{self.write.number(found.baseline)}.",
                f"Cuál de las dos importa depende de lo que cueste cada error: {_COSTS_OPTION}.",
            )

    def _when_ordinal(self) -> Iterator[Finding]:
        """Toda respuesta fija tiene un kappa de 0, por mucho que acierte."""
        analysis, found, percent = self.analysis, self.metrics.get("accuracy"), self.write.percent
        if analysis.decisive != "weighted_kappa" or not analysis.beats_trivial(self.name):
            return
        if found and found.value <= found.baseline:
            yield Finding(
                "doubt",
                "En exactitud no le gana.",
                f"Acierta el {percent(found.value)}, frente al {percent(found.baseline)}.",
                "El kappa dice que sus respuestas siguen la escala, no que sus errores salgan más "
                f"baratos. Para saber eso hacen falta los costes: {_COSTS_OPTION}.",
            )

    def _beats_chance(self, chance: PermutationResult) -> bool:
        return chance.pvalue * len(self.cases.models) <= 1 - self.analysis.level + 1e-12

    def _against_chance(self) -> Iterator[Finding]:
        chance, alpha = self.chance, 1 - self.analysis.level
        if chance is None:
            return
        pvalue = float(np.minimum(chance.pvalue * len(self.cases.models), 1))
        evidence = self.write.evidence(pvalue, at_floor=chance.at_floor)
        if self._beats_chance(chance):
            advice = f"Si unos errores cuestan más que otros, indícalo con {_COSTS_OPTION}."
            yield Finding(
                "plain",
                "Supera al azar.",
                f"Sus respuestas guardan relación con la clase real ({evidence}), lo que no basta "
                "para que sea útil.",
                advice * (self.analysis.costs is None and len(self.cases.models) == 1),
            )
        elif self.model.only_answer is not None:
            yield Finding("bad", "No supera al azar.")
        elif chance.obstacle:
            yield Finding("doubt", "No se puede comparar con el azar.", chance.obstacle)
        elif chance.observed < np.quantile(chance.null, alpha / 10):
            advice = "Comprueba que las clases no estén intercambiadas en alguna de las columnas."
            yield Finding("bad", "Lo hace peor que el azar.", advice=advice)
        else:
            yield Finding(
                "doubt",
                "Frente al azar: no concluyente.",
                f"Unas respuestas barajadas pueden hacerlo igual de bien ({evidence}).",
                "Eso no demuestra que el modelo no sirva.",
            )

    def _classes(self) -> Iterator[Finding]:
        cases, cm, percent = self.cases, self.cm, self.write.percent
        if self.model.only_answer is not None and cases.has_contrast:
            if not self.can_order:
                yield Finding("bad", f"Responde «{self.model.only_answer}» a todos los casos.")
            return
        if cases.positive is not None and cases.is_positive.any():
            c, label = cm.one_vs_rest(cases.positive), f"«{cases.positive}»"
            tp, real, flagged = int(c.tp), int(c.tp + c.fn), int(c.tp + c.fp)
            yield Finding(
                "plain" if tp else "bad",
                f"Encuentra {tp} de {counted(real, 'caso')} de {label} ({percent(tp / real)}).",
                f"Cuando responde {label}, acierta {tp} de {flagged} ({percent(tp / flagged)})."
                if flagged
                else f"Nunca responde {label}, así que su precisión no está definida.",
            )

    def _weakest(self) -> Iterator[Finding]:
        cases, order = self.cases, self.model.weakest_first
        is_constant = self.model.only_answer is not None and cases.has_contrast
        if is_constant or len(order) < 2 or self.cm.diagonal.sum() == self.cm.total:
            return
        recalls = ratio(self.cm.diagonal, cases.sizes)
        weakest = [cases.labels[i] for i in order if recalls[i] == recalls[order[0]]]
        if len(order) == 2 and cases.positive in weakest:  # La positiva ya tiene su frase.
            return
        yield self._weak_class(order[0], "La clase más débil", len(weakest) - 1)
        # Un fallo en una clase de dos casos no debe tapar a una clase grande que va mal.
        large = order[cases.sizes[order] >= FEW]
        if len(large) > 1 and large[0] != order[0] and recalls[large[0]] < 1:
            ties = int(np.count_nonzero(recalls[large] == recalls[large[0]])) - 1
            yield self._weak_class(large[0], f"Con {FEW} casos o más, la más débil", ties)

    def _weak_class(self, i: int, subject: str, ties: int) -> Finding:
        labels, counts, size = self.cases.labels, self.cm.counts[i], self.cases.sizes[i]
        errors = np.where(np.arange(len(counts)) == i, 0, counts)
        return Finding(
            "doubt" if counts[i] < size / 2 else "plain",
            f"{subject} es «{labels[i]}»{f', empatada con {ties} más' * bool(ties)}.",
            f"Encuentra {counts[i]} de {counted(size, 'caso')} "
            f"({self.write.percent(counts[i] / size)}) y toma {errors.max()} por "
            f"«{labels[errors.argmax()]}».",
        )

    def _free_errors(self) -> int:
        if self.analysis.costs is None:
            return 0
        cm = self.cm
        priced = sum(cm.count(true, said) for true, said in self.analysis.costs if true != said)
        return int(cm.total - cm.diagonal.sum() - priced)
