"""Las frases con las que abre el informe: qué dicen los números y qué no llegan a decir."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..display import counted, joined, named
from ..documents import Finding, Notation
from .analysis import MAX_DETAILED, Analysis
from .cases import Cases, reads_matrix
from .phrases import FEW, POSITIVE_OPTION, called, listed, merged, models, scale
from .subgroup_sections import subgroup_findings
from .verdicts import Verdicts

_HANDFUL = 10  # con menos grupos, lo probable es que se quisiera un desglose


def findings(analysis: Analysis, write: Notation) -> tuple[Finding, ...]:
    """Primero, lo que invalidaría el resto; luego, lo que decide; al final, las reservas."""
    cases = analysis.cases
    each = [Verdicts(analysis, name, write) for name in analysis.detailed]

    def about(topic: Callable[[Verdicts], Iterable[Finding]]) -> Iterable[Finding]:
        said = [(verdicts.name, finding) for verdicts in each for finding in topic(verdicts)]
        return merged(said) if len(cases.models) > 1 else [finding for _, finding in said]

    few_groups, urgent = list(_few_groups(cases)), (cases.n_groups or FEW) < _HANDFUL
    return (
        *_unfit_data(cases),
        *few_groups * urgent,
        *about(Verdicts.suspicions),
        *(_ranking(analysis, key, write) for key in analysis.rankings),
        *(finding for verdicts in each for finding in verdicts.decisions()),
        *([_comparison(analysis)] if analysis.comparison else []),
        *warnings(cases),
        *about(Verdicts.order),
        *about(Verdicts.threshold),
        *about(Verdicts.probabilities),
        *about(Verdicts.oddities),
        *subgroup_findings(analysis.breakdowns, cases, write),
        *_small_classes(cases),
        *_clumped_classes(cases),
        *few_groups * (not urgent),
        *_scope(analysis),
    )


def warnings(cases: Cases) -> list[Finding]:
    return [Finding("doubt", "Atención.", warning) for warning in cases.warnings]


def _unfit_data(cases: Cases) -> Iterator[Finding]:
    if np.count_nonzero(cases.sizes) < 2:
        yield Finding(
            "bad",
            f"Todos los casos son de la clase «{cases.majority}».",
            "Así no se puede saber si un modelo distingue unas clases de otras.",
        )
    if cases.positive is not None and not cases.is_positive.any():
        headline = f"No hay ningún caso real de «{cases.positive}»."
        yield Finding("bad", headline, "No se sabe si los encontraría.")


def _ranking(analysis: Analysis, key: str, write: Notation) -> Finding:
    ranking, topic = analysis.rankings[key], f"En {analysis.names[key]}"
    best, *tied = ranking.tied
    undefined = [model for model, value in ranking.values.items() if math.isnan(value)]
    if best in undefined:
        return Finding("doubt", f"{topic}, ningún modelo tiene un valor definido.")
    untested = [model for model in tied if math.isnan(ranking.comparisons[model].pvalue)]
    tied = [model for model in tied if model not in untested]
    worse = [model for model, found in ranking.comparisons.items() if found.conclusive]
    detail = f"Obtiene {write.estimate(analysis.estimates[best][key])}."
    detail += f" Queda{'n' * (len(worse) > 1)} por detrás {listed(worse)}." * bool(worse)
    detail += f" No hay un valor definido para {listed(undefined)}." * bool(undefined)
    detail += f" No se puede comparar con {listed(untested)}." * bool(untested)
    advice, only = [], analysis.cases.models[best].only_answer
    is_main = key == next(iter(analysis.rankings))
    all_lose = not any(map(analysis.beats_trivial, analysis.estimates))
    if is_main and analysis.can_beat_trivial and all_lose:
        decisive = analysis.names[analysis.decisive]
        advice.append(f"En {decisive}, ninguno le gana con claridad al modelo trivial.")
    if only is not None and reads_matrix(analysis.metrics[key]):
        advice.append(f"Ojo: {called(best)} responde «{only}» a todos los casos.")
    if is_main:
        advice.append("Las pruebas se han corregido por el número de comparaciones.")
    if is_main and tied:
        advice.append("La cifra del primero es algo optimista, porque se ha elegido por ella.")
    if untested and not tied:
        return Finding("doubt", f"{topic}, va primero el {models(best)}.", detail, " ".join(advice))
    if not tied:
        return Finding(
            "plain", f"{topic}, el mejor es el {models(best)}.", detail, " ".join(advice)
        )
    headline = f"{topic}, va primero el {models(best)}, pero no se distingue de {listed(tied)}."
    return Finding("doubt", headline, detail, " ".join(advice))


def _comparison(analysis: Analysis) -> Finding:
    a, b = analysis.cases.models
    outcomes: dict[int, list[str]] = {1: [], -1: [], 0: []}
    undefined: list[str] = []
    for key, found in analysis.comparison.items():
        winner = analysis.gain(key, found) if found.conclusive else 0
        names = undefined if math.isnan(found.difference) else outcomes[winner]
        names.append(analysis.names[key])
    aside = f"En {joined(undefined, 8)} no se pueden comparar." if undefined else ""
    wins = [
        f"{models(name)} es mejor en {joined(outcomes[side], 8)}"
        for name, side in [(a, 1), (b, -1)]
        if outcomes[side]
    ]
    if not wins:
        first, second = (model.predicted.codes for model in analysis.cases.models.values())
        same = "Dan la misma respuesta a todos los casos."
        luck = "Las diferencias pueden deberse a qué casos han tocado."
        return Finding(
            "doubt",
            f"Modelo {called(a)} frente a {models(b)}: no concluyente.",
            f"{same if np.array_equal(first, second) else luck} Eso no demuestra que sean igual "
            "de buenos.",
            aside,
        )
    detail = f"En {joined(outcomes[0], 8)}, el resultado es no concluyente." if outcomes[0] else ""
    return Finding("plain", f"El {'; el '.join(wins)}.", detail, aside)


def _small_classes(cases: Cases) -> Iterator[Finding]:
    scarce = [i for i in np.argsort(cases.sizes, kind="stable") if 0 < cases.sizes[i] < FEW]
    if not scarce:
        return
    sizes = joined([f"{cases.sizes[i]} de «{cases.labels[i]}»" for i in scarce[:3]])
    detail = f"Solo hay {sizes}{', por ejemplo' * (len(scarce) > 3)}."
    how_many = "Las dos" if len(scarce) == len(cases.labels) == 2 else len(scarce)
    subject = "Una clase tiene" if len(scarce) == 1 else f"{how_many} clases tienen"
    headline = f"{subject} menos de {FEW} casos."
    if [cases.labels[i] for i in scarce] == [cases.positive]:
        headline, detail = f"Ojo: solo hay {counted(cases.sizes[scarce[0]], 'positivo')}.", ""
    yield Finding("doubt", headline, detail, "Sus cifras pueden cambiar mucho con otra muestra.")


def _clumped_classes(cases: Cases) -> Iterator[Finding]:
    """Ochenta imágenes de cuatro pacientes enfermos informan de cuatro enfermos."""
    are_few = (cases.units < FEW) & (cases.units <= (cases.n_groups or 0) / 2)
    clumped = [i for i in np.argsort(cases.units) if are_few[i] and cases.sizes[i] >= FEW]
    if not clumped:
        return
    i, others = clumped[0], [cases.labels[i] for i in clumped[1:]]
    yield Finding(
        "doubt",
        f"Ojo: los {cases.sizes[i]} casos de «{cases.labels[i]}» son de solo "
        f"{counted(cases.units[i], 'grupo')}.",
        f"También son de pocos grupos los de {named(others)}." if others else "",
        "Sus cifras pueden cambiar mucho con otra muestra.",
    )


def _few_groups(cases: Cases) -> Iterator[Finding]:
    if cases.n_groups and cases.n_groups < FEW:
        yield Finding(
            "doubt",
            f"Ojo: solo hay {counted(cases.n_groups, 'grupo')}.",
            "La incertidumbre depende de los grupos, no de las filas, y con tan pocos los "
            "intervalos son solo aproximados.",
            "Un grupo son filas que no son independientes, como las de un paciente. Para ver el "
            "resultado por sexo o por hospital, usa --por (by= en Python)."
            * (cases.n_groups < _HANDFUL),
        )


def _scope(analysis: Analysis) -> Iterator[Finding]:
    cases = analysis.cases
    if len(analysis.detailed) < len(cases.models):
        some = f"{len(analysis.detailed)} modelos, los mejores en {analysis.names[analysis.main]}"
        some += " y el de mayor AUC" * (analysis.detailed != analysis.order[:MAX_DETAILED])
        tables = "Las tablas de métricas" + " y de subgrupos" * bool(cases.by)
        yield Finding(
            "plain", f"Aquí solo se describen {some}.", f"{tables} traen los {len(cases.models)}."
        )
    if "weighted_kappa" in analysis.metrics:
        yield Finding("plain", "Las clases se han tomado como una escala.", scale(cases.labels))
    if analysis.is_procedure:
        yield Finding(
            "plain",
            "Los intervalos hablan del procedimiento.",
            "Estiman lo que logra, de media, un modelo entrenado así con datos como estos, e "
            "incluyen el azar del entrenamiento. No describen un modelo ya entrenado.",
            "Las métricas promedian todas las repeticiones. Los recuentos y la tabla por clase "
            "toman solo la primera predicción de cada fila, y por eso difieren un poco."
            * bool(cases.out_of_fold and cases.out_of_fold.has_repeats),
        )
    elif cases.out_of_fold:
        advice = "Para comparar procedimientos, usa los intervalos de cross_evaluate."
        if reason := cases.out_of_fold.why_no_intervals:
            advice = f"Los de cross_evaluate lo harían, pero no los ha dado. {reason}"
        yield Finding(
            "doubt",
            "Los intervalos toman por fijas estas predicciones.",
            f"Salen de una validación cruzada, pero no recogen el azar del entrenamiento. {advice}",
        )
    already_said = any(POSITIVE_OPTION in warning for warning in cases.warnings)
    if cases.positive is None and len(cases.labels) == 2 and not already_said:
        yield Finding(
            "plain",
            "No se ha indicado la clase positiva.",
            f"Las dos, {named(cases.labels)}, se tratan por igual. Si buscas una, elígela con "
            f"{POSITIVE_OPTION}.",
        )
