"""El apartado de métodos: qué se ha supuesto, y un párrafo con sus referencias para una tesis."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from .. import __version__
from ..display import counted, joined, named
from ..documents import Notation, Section
from ..methods import Citable
from .analysis import Analysis
from .cases import Cases
from .phrases import headed, models, scale
from .verdicts import Verdicts

_PRICES = 6  # los que caben en una frase


@dataclass(frozen=True)
class _Correction(Citable):
    method: str


def assumptions(cases: Cases, write: Notation) -> tuple[str, ...]:
    """Lo que se ha leído y supuesto, con el umbral en la notación del documento."""
    return (*cases.notes, *_threshold_rule(cases, write))


def _threshold_rule(cases: Cases, write: Notation) -> list[str]:
    if cases.threshold is None:
        return []
    cut = write.marked(f"{cases.threshold:.6g}")
    rule = f"Se predice «{cases.positive}» con una puntuación de {cut} o más."
    are_all = len(cases.thresholded) == len(cases.models)
    return [rule if are_all else headed(models(*cases.thresholded), rule)]


def _prices(analysis: Analysis, write: Notation) -> list[str]:
    prices = [
        f"{write.marked(f'{cost:.10g}')} por responder «{said}» a un caso de «{true}»"
        for (true, said), cost in islice((analysis.costs or {}).items(), _PRICES + 1)
    ]
    if len(prices) > _PRICES:
        return ["Los costes son los de la tabla de costes."]
    return [f"El coste es de {joined(prices, _PRICES)}."] if prices else []


def methods_section(analysis: Analysis, write: Notation, said: tuple[str, ...]) -> Section:
    """``said`` son las notas que ya van en la cabecera."""
    notes = [note for note in assumptions(analysis.cases, write) if note not in said]
    limits = (
        "Todo lo anterior supone que estas filas se parecen a las que el modelo encontrará, y que "
        "no sirvieron para entrenarlo ni para ajustarlo. "
    )
    if analysis.is_procedure:
        limits += (
            "Las matrices, las curvas y los subgrupos salen de las predicciones fuera de pliegue, "
            "tomadas como fijas. "
        )
    if analysis.cases.groups is None:
        limits += (
            "Las filas se han tratado como independientes: si hay varias por paciente o por "
            "cliente, indícalo con --grupo (groups= en Python)."
        )
    assumed = [" ".join(notes)] if notes else []
    return Section("Cómo se ha hecho", [*assumed, limits.strip(), *methods(analysis, write)])


def methods(analysis: Analysis, write: Notation) -> list[str]:
    """El párrafo y, detrás, la ficha de cada trabajo que cita."""
    cases, names, works = analysis.cases, analysis.names, set[str]()

    def cited(result: Citable) -> str:
        works.update(result.bibliography)
        source = "de " * (not result.reference.startswith("adaptado")) + result.reference
        return f"el método «{result.method_name}», {source}"

    def by_method(results: Iterable[tuple[str, Citable]]) -> str:
        used: dict[str, dict[str, None]] = {}
        for key, result in results:
            used.setdefault(cited(result), {})[names[key]] = None
        return "; ".join(f"para {joined(list(keys), 20)}, {how}" for how, keys in used.items())

    many = len(cases.models) > 1
    kind = "procedimiento" if analysis.is_procedure else "modelo"
    subject = f"evaluaron los {kind}s {named(cases.models, 20)}" if many else f"evaluó el {kind}"
    tests = [each for row in analysis.against_trivial.values() for each in row.items()]
    tests += [*analysis.comparison.items()]
    tests += [(key, c) for key, r in analysis.rankings.items() for c in r.comparisons.values()]
    estimates = [each for row in analysis.estimates.values() for each in row.items()]
    estimates = [(key, found) for key, found in estimates if not math.isnan(found.low)]
    luck = " y el del entrenamiento" if analysis.is_procedure else ", no el de volver a entrenar"
    if folds := cases.out_of_fold:
        subject += f" por validación cruzada{' repetida' * folds.has_repeats}, con "
        subject += f"{counted(folds.n_splits, 'reparto')}{' en total' * folds.has_repeats},"
    text = [
        f"Se {subject} en "
        f"{counted(len(cases.true), 'caso')} de {counted(len(cases.labels), 'clase')}, "
        + f"con «{cases.positive}» como clase positiva, " * (cases.positive is not None)
        + f"mediante course_lib {__version__}"
        + ("." if analysis.is_procedure else f" (semilla {analysis.seed})."),
        *_threshold_rule(cases, write),
        scale(cases.labels) * ("weighted_kappa" in names),
        *_prices(analysis, write),
        f"Las unidades independientes son los {cases.n_groups} grupos." * bool(cases.n_groups),
        f"Los intervalos de confianza son del {write.confidence} y recogen el azar de la muestra"
        f"{luck}.",
        f"Se usó, {by_method(estimates)}." * bool(estimates),
        f"Las comparaciones con el modelo trivial{' y entre modelos' * many} son bilaterales, con "
        f"un nivel de significación de {write.marked(f'{1 - analysis.level:g}')}.",
        f"Se usó, {by_method(tests)}.",
    ]
    if many:
        text.append(f"Sus p-valores se corrigieron por {cited(_Correction('holm'))}.")
    shuffled = (Verdicts(analysis, name, write).chance for name in analysis.detailed)
    if chance := next(filter(None, shuffled), None):
        text.append(
            "Donde no se ganó al modelo trivial, la exactitud equilibrada se comparó con la del "
            f"azar por {cited(chance)}{', con la corrección de Bonferroni' * many}."
        )
    ranked: dict[str, list[str]] = {}
    for key in analysis.rankings:
        max_t = cited(_Correction("max-t")) if analysis.measurer.uses_max_t(key) else None
        ranked.setdefault(max_t or "el método de Bonferroni", []).append(names[key])
    text += [
        f"Frente al mejor en {joined(keys)}, se corrigió por todas las parejas con {how}."
        for how, keys in ranked.items()
    ]
    if gaps := [c for b in analysis.breakdowns for row in b.gaps.values() for c in row.values()]:
        how = cited(max(gaps, key=lambda found: found.method != "mover"))
        text.append(
            f"Cada subgrupo de {named(cases.by)} se comparó con el resto por {how}, con la "
            "corrección de Bonferroni."
        )
    return [" ".join(filter(None, text)), *sorted(works)]
