"""Ordena el informe en apartados, y compone los de métricas, comparaciones y costes."""

import heapq
from collections.abc import Iterator

import numpy as np

from .. import metrics as m
from ..display import capitalised, counted
from ..documents import Block, Cell, Document, Finding, Forest, Notation, Section, Table
from ..files import Predictions
from ..inference import Comparison
from .analysis import Analysis
from .cases import Cases, reads_matrix
from .charts import curves_sections
from .class_tables import MAX_SHOWN, as_shown, class_section, matrix_section
from .methods import methods_section
from .phrases import called, headed, models, remarks
from .subgroup_sections import subgroup_sections
from .verdicts import Verdicts


def document(
    analysis: Analysis, opening: tuple[Finding, ...], write: Notation, file: Predictions | None
) -> Document:
    cases, read = analysis.cases, file.summary if file else ()
    sections = [
        _metrics(analysis, write),
        _comparisons(analysis, write) if len(cases.models) > 1 else None,
        matrix_section(analysis, write),
        class_section(analysis, write),
        *curves_sections(analysis, write),
        _costs(analysis, analysis.costs, write) if analysis.costs else None,
        *subgroup_sections(analysis.breakdowns, cases, write, analysis.detailed),
        methods_section(analysis, write, read),
    ]
    subtitle = [(f"{file.name} · " if file else "") + summary(cases), *read]
    present = [section for section in sections if section]
    # Se numeran, porque dos nombres pueden quedar iguales en el de un archivo.
    matrices = {
        "matriz" + f"-{number}-{name}" * (len(cases.models) > 1): as_shown(model.matrix)
        for number, (name, model) in enumerate(cases.models.items(), 1)
        if name in analysis.detailed
    }
    return Document("Informe de evaluación", subtitle, opening, present, write.decimal, matrices)


def summary(cases: Cases) -> str:
    facts = [counted(len(cases.true), "caso"), counted(len(cases.labels), "clase")]
    facts += [counted(cases.n_groups, "grupo")] if cases.n_groups else []
    facts += [counted(len(cases.models), "modelo")] * (len(cases.models) > 1)
    facts += [f"clase positiva: «{cases.positive}»"] * (cases.positive is not None)
    return " · ".join(facts)


def _metrics(analysis: Analysis, write: Notation) -> Section:
    cases = analysis.cases
    trivial = f"El modelo trivial responde siempre «{cases.majority}», la clase más frecuente"
    if analysis.answer != cases.majority:
        topic, why = analysis.names[analysis.decisive], "la que más logra"
        topic, why = ("el coste", "la más barata") if analysis.costs else (topic, why)
        trivial += f" (para {topic}, «{analysis.answer}», {why})"
    if not all(map(reads_matrix, analysis.metrics.values())):
        trivial += ", y anuncia como probabilidad la frecuencia de cada clase"
    tables = _by_model(analysis, write) if len(cases.models) > 1 else [_by_metric(analysis, write)]
    notes = remarks(
        (_owned(analysis, key, name), found)
        for name, estimates in analysis.estimates.items()
        for key, found in estimates.items()
    )
    notes += remarks(_trivial_contrasts(analysis)) * (len(cases.models) == 1)
    return Section("Métricas", [f"{trivial}.", *tables, *_absences(analysis), *notes])


def _by_metric(analysis: Analysis, write: Notation) -> Table:
    (estimates,), rows = analysis.estimates.values(), []
    for key, e in estimates.items():
        facts, options = m.facts(analysis.metrics[key]), m.unwrap(analysis.metrics[key])[1]
        meaning = facts.meaning + "; menor es mejor" * (facts.higher_is_better is False)
        meaning = (
            "media de su valor en cada clase" if options.get("average") == "macro" else meaning
        )
        # Solo se dibujan las métricas que caben entre 0 y 1 y en las que más es mejor.
        fits = facts.higher_is_better and e.low >= 0 and e.high <= 1
        span = Cell(write.span(e), gauge=(e.low, e.value, e.high, e.baseline) if fits else ())
        name = Cell(analysis.names[key], hint=meaning)
        rows.append([name, write.number(e.value), span, write.number(e.baseline)])
    caption = f"Cada métrica, con su intervalo de confianza{_for_class(analysis)}."
    return Table(caption, ["métrica", "modelo", f"IC {write.confidence}", "trivial"], rows)


def _by_model(analysis: Analysis, write: Notation) -> Iterator[Table]:
    """Los modelos por filas, y las métricas repartidas en tablas que quepan en una página."""
    by_class = {key for key, metric in analysis.metrics.items() if m.facts(metric).takes_positive}
    themes: dict[str, list[str]] = {}
    for key, metric in analysis.metrics.items():
        theme = f"Las respuestas, {'clase a clase' if key in by_class else 'en conjunto'}"
        theme = theme if reads_matrix(metric) else "Las puntuaciones"
        themes.setdefault("Las métricas" if len(analysis.metrics) <= 5 else theme, []).append(key)
    baselines = {key: e.baseline for row in analysis.estimates.values() for key, e in row.items()}
    for theme, keys in themes.items():
        rows = [
            [name, *(write.cell(found[key]) if key in found else "—" for key in keys)]
            for name, found in analysis.estimates.items()
        ]
        rows.append(["(trivial)", *(write.number(baselines[key]) for key in keys)])
        of_class = _for_class(analysis) * bool(by_class.intersection(keys))
        caption = f"{theme}, con intervalos del {write.confidence}{of_class}."
        yield Table(caption, ["modelo", *(analysis.names[key] for key in keys)], rows)


def _for_class(analysis: Analysis) -> str:
    positive = analysis.cases.positive
    return "" if positive is None else f"; la clase positiva es «{positive}»"


def _owned(analysis: Analysis, key: str, name: str) -> str:
    return analysis.names[key] + f" de {called(name)}" * (len(analysis.estimates) > 1)


def _absences(analysis: Analysis) -> Iterator[str]:
    """Por qué falta lo que falta."""
    cases, has_cases = analysis.cases, analysis.cases.sizes > 0
    unmatched = ((x.matrix.predicted_totals > 0) != has_cases for x in cases.models.values())
    if cases.positive is None and "precision" in analysis.metrics and any(map(np.any, unmatched)):
        yield (
            "Los promedios macro recorren las clases con casos reales, y la precisión de una que "
            "nunca se predice cuenta como 0."
        )
    scored = {name: x for name, x in cases.models.items() if x.scores is not None}
    if scored and not cases.has_contrast:
        yield "Las puntuaciones no se evalúan: hacen falta casos positivos y negativos."
    elif raw := [name for name, model in scored.items() if not model.has_probabilities]:
        text = (
            "No se evalúa la calibración, porque las puntuaciones no son probabilidades (entre 0 y "
            "1, y de suma 1 si hay una por clase)."
        )
        if any(len(scored[name].columns) > 2 for name in raw):
            text += " Si son logits, pásalos antes por un softmax, que también cambia el AUC."
        yield headed(models(*raw), text) if len(cases.models) > 1 else text


def _trivial_contrasts(analysis: Analysis) -> Iterator[tuple[str, Comparison]]:
    for name, tests in analysis.against_trivial.items():
        key = analysis.decisive
        yield f"{_owned(analysis, key, name)} frente al trivial", tests[key]


def _comparisons(analysis: Analysis, write: Notation) -> Section:
    cases, names, key = analysis.cases, analysis.names, analysis.decisive
    holm = "Los p-valores llevan la corrección de Holm, por haber"

    def table(caption: str, what: str, found: dict[str, Comparison]) -> Table:
        rows = [
            [name, write.number(c.difference) + "*" * c.conclusive, write.span(c), pvalue]
            for name, c in found.items()
            for pvalue in [write.pvalue(c.pvalue, at_floor=c.at_floor)]
        ]
        header = [what, "diferencia", f"IC {write.confidence}", "p"]
        return Table(f"{caption}; los intervalos, no. Lo concluyente lleva *.", header, rows)

    against = {name: tests[key] for name, tests in analysis.against_trivial.items()}
    caption = f"Cada modelo menos el trivial, en {names[key]}. {holm} varios modelos"
    blocks: list[Block] = [table(caption, "modelo", against)]
    noted, forests = list(_trivial_contrasts(analysis)), []
    if analysis.comparison:
        a, b = map(called, cases.models)
        hits_a, hits_b = (x.predicted.codes == cases.true.codes for x in cases.models.values())
        rows = {names[key]: found for key, found in analysis.comparison.items()}
        blocks.append(table(f"{a} menos {b}. {holm} varias métricas", "métrica", rows))
        blocks.append(
            f"Solo acierta {a} en {counted(int((hits_a & ~hits_b).sum()), 'caso')}, y solo {b} en "
            f"{(hits_b & ~hits_a).sum()}. En los demás aciertan los dos o fallan los dos."
        )
        noted += [(f"{metric} de {a} frente a {b}", found) for metric, found in rows.items()]
    for key, ranking in analysis.rankings.items():
        caption = (
            f"El primero, {called(ranking.best)}, menos cada uno de los demás, en {names[key]}. "
            "Los p-valores están corregidos por todas las parejas"
        )
        blocks.append(table(caption, "modelo", behind := ranking.comparisons))
        noted += [(f"{_owned(analysis, key, n)} frente al primero", c) for n, c in behind.items()]
        each = {name: analysis.estimates[name][key] for name in ranking.values}
        trivial = each[ranking.best].baseline
        caption = f"La raya es el modelo trivial, {write.number(trivial)}."
        forests.append(
            Forest(f"modelos-{key}", capitalised(names[key]), {**each}, trivial, caption)
        )
    return Section("Comparaciones", [*blocks, *[forests] * bool(forests), *remarks(noted)])


def _costs(analysis: Analysis, costs: m.Costs, write: Notation) -> Section:
    several, pairs = len(analysis.estimates) > 1, list(costs)
    matrices = [analysis.cases.models[name].matrix for name in analysis.detailed]
    caption = "Los costes indicados y cuántos casos paga cada uno; lo que no figura cuesta 0."
    if len(pairs) > MAX_SHOWN:
        pairs = heapq.nlargest(MAX_SHOWN, pairs, lambda p: abs(costs[p]) * matrices[0].count(*p))
        caption = f"Los {MAX_SHOWN} costes que más pesan, de {len(costs)}; lo no indicado cuesta 0."
    rows = []
    for pair in pairs:
        counts = [cm.count(*pair) for cm in matrices]
        figures = [costs[pair], *counts, *[costs[pair] * counts[0]] * (not several)]
        rows.append([*pair, *(write.marked(f"{x:z.10g}") for x in figures)])
    columns = analysis.detailed if several else ["casos", "total"]
    table = Table(caption, ["real", "predicción", "coste", *columns], rows, text_columns=2)
    texts, caveat = [], ""
    for name in analysis.detailed * (not analysis.is_procedure):
        best, now = analysis.thresholds.get(name), analysis.estimates[name]["expected_cost"]
        text = "Ningún umbral baja el coste en estas filas."
        if best is None:
            text = "Para buscar un umbral hacen falta dos clases, la positiva y su probabilidad."
        elif best.value < now.value - 1e-12:
            text = Verdicts(analysis, name, write).with_threshold(best)
            caveat = (
                "El coste con otro umbral es una cifra optimista, porque el umbral se ha elegido "
                "con estas mismas filas: mídela en otras antes de prometerla."
            )
        texts.append(headed(models(name), text) if several and best else text)
    return Section("Costes", [table, *dict.fromkeys(filter(None, [*texts, caveat]))])
