"""Las calificaciones como una tabla para la hoja de cálculo y como una página."""

import math

import pandas as pd

from ...display import capitalised, counted, joined
from ...documents import Cell, Document, Finding, Notation, Section, Table, as_csv, as_page
from ...metrics import metric_name
from ...text import fold
from .grading import Grade, Gradebook, Result

Scored = list[tuple[Grade, Result]]

_HOW_TO_READ = [
    "El intervalo, del 95 %, dice cuánto podría cambiar la puntuación con otros casos de prueba.",
    "Una entrega supera la línea base si su ventaja resiste una prueba al 5 %. Un «no» "
    "quiere decir que no queda demostrado.",
    "«Como la mejor» señala las entregas que estos casos no distinguen de la primera, contando con "
    "que se han comparado muchas. No prueba un empate, pero ordenarlas entre sí sería premiar la "
    "suerte.",
    "Una estimación es optimista si queda por encima del intervalo. A una honrada también le pasa "
    "a veces, porque tiene su propio error: mira por cuánto.",
    "Dos entregas idénticas no prueban una copia: el mismo modelo, con las mismas opciones, da las "
    "mismas predicciones.",
]


def grades_csv(book: Gradebook, decimal: str = ".") -> str:
    """Una fila por estudiante, haya podido puntuarse o no."""
    rows = []
    for grade in sorted(book.grades, key=lambda grade: fold(grade.name)):
        result = grade.result
        rows.append(
            {
                "estudiante": grade.name,
                "participante": grade.number,
                "archivo": grade.submission.file,
                "puntuación": result.score.value if result else math.nan,
                "inferior": result.score.low if result else math.nan,
                "superior": result.score.high if result else math.nan,
                "supera la línea base": _yes(result.beats_baseline) if result else "",
                "como la mejor": _yes(result.ties_with_best) if result else "",
                "esperado": grade.submission.expected,
                "estimación": grade.estimate,
                "idéntica a": joined(grade.twins),
                "observaciones": _remark(grade),
            }
        )
    return as_csv(pd.DataFrame(rows).round(4), decimal)


def grades_page(book: Gradebook, decimal: str = ".") -> str:
    """Una página sin archivos externos, con las entregas de mayor a menor puntuación."""
    key, notation = book.key, Notation(decimal=decimal)
    scored = _scored(book)
    sections = []
    if scored:
        sections.append(Section("Puntuaciones", [_scores(book, scored, notation)]))
    if remarks := [[g.name, g.submission.file, _remark(g)] for g in book.grades if _remark(g)]:
        unread = {grade.name for grade in book.grades if grade.result is None}
        for title, is_unread in (("Sin puntuar", True), ("Observaciones", False)):
            rows = [list(map(Cell, row)) for row in remarks if (row[0] in unread) == is_unread]
            header = ["Estudiante", "Archivo", "Qué pasa"]
            table = Table(f"{counted(len(rows), 'entrega')}.", header, rows, text_columns=3)
            sections += [Section(title, [table])] if rows else []
    notes = dict.fromkeys(note for _, result in scored for note in result.score.notes)
    sections.append(Section("Cómo leerlo", [*_HOW_TO_READ, *notes]))
    groups = f" en {counted(len(set(key.groups)), 'grupo')}" if key.groups else ""
    subtitle = (
        f"{counted(len(book.grades), 'entrega')}, con {len(key.cases)} casos de prueba{groups}. "
        f"Métrica: {metric_name(key.metric)}."
    )
    found = findings(book, notation)
    return as_page(Document("Calificaciones", [subtitle], found, sections, decimal))


def findings(book: Gradebook, notation: Notation) -> tuple[Finding, ...]:
    """Lo que el docente debe saber antes de poner notas."""
    scored, found = _scored(book), []
    if unread := [grade.name for grade in book.grades if grade.result is None]:
        found.append(Finding("bad", f"Sin puntuar: {len(unread)}.", f"{joined(unread)}."))
    if not scored:
        return tuple(found)
    beating = sum(result.beats_baseline for _, result in scored)
    baseline = f"Responder siempre «{book.baseline}» da {notation.number(book.baseline_value)}."
    headline = f"Superan la línea base: {beating} de {len(scored)}."
    found.append(Finding("good" if beating else "doubt", headline, baseline))
    (first, best), tied = scored[0], sum(result.ties_with_best for _, result in scored) - 1
    headline = f"La mejor puntuación es {notation.estimate(best.score)}, de {first.name}."
    found.append(Finding("plain", headline, f"Entregas que no se distinguen de ella: {tied}."))
    if hopeful := [grade.name for grade, _ in scored if grade.estimate == "optimista"]:
        headline = f"Estimaciones optimistas: {len(hopeful)}."
        found.append(Finding("doubt", headline, f"{joined(hopeful)}."))
    if sets := dict.fromkeys(joined(r.authors) for _, r in scored if len(r.authors) > 1):
        detail = f"{'; '.join(list(sets)[:10])}{'…' if len(sets) > 10 else '.'}"
        found.append(Finding("doubt", f"Grupos de entregas idénticas: {len(sets)}.", detail))
    return tuple(found)


def _scored(book: Gradebook) -> Scored:
    pairs = [(grade, grade.result) for grade in book.grades if grade.result]
    return sorted(pairs, key=lambda pair: -round(pair[1].score.value, 12))


def _scores(book: Gradebook, scored: Scored, notation: Notation) -> Table:
    rows = []
    for grade, result in scored:
        score, expected = result.score, grade.submission.expected
        ends = (score.low, score.value, score.high, book.baseline_value)
        rows.append(
            [
                Cell(
                    grade.name, hint=f"idéntica a {joined(grade.twins, 2)}" if grade.twins else ""
                ),
                Cell(notation.number(score.value)),
                Cell(notation.span(score), gauge=tuple(max(end, 0) for end in ends)),
                Cell(_yes(result.beats_baseline)),
                Cell(_yes(result.ties_with_best)),
                Cell(
                    "—" if math.isnan(expected) else notation.number(expected), hint=grade.estimate
                ),
            ]
        )
    header = ["Estudiante", "Puntuación", "Intervalo", "Supera la línea base", "Como la mejor"]
    return Table(f"{capitalised(metric_name(book.key.metric))}.", [*header, "Esperaba"], rows)


def _remark(grade: Grade) -> str:
    constant = "Responde siempre lo mismo." if grade.result and grade.result.is_constant else ""
    return f"{grade.submission.remark} {constant}".strip()


def _yes(answer: bool) -> str:
    return "sí" if answer else "no"
