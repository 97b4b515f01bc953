"""Escribe las variantes como un banco de Moodle o como exámenes en papel, con su clave."""

import csv
import io
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

import numpy as np
from jinja2 import PackageLoader

from ..widgets.quizzes import load_questions
from ..widgets.templates import environment
from .moodle import right_answers, wrong_answers
from .question import Template
from .sheets import Sheet, draw_sheets, templates

_PAGES = environment(PackageLoader(__package__, "pages"))
_PAGES.globals.update(right_answers=right_answers, wrong_answers=wrong_answers)


def exam_files(
    path: Path,
    *,
    variants: int,
    seed: int,
    chapters: Collection[int] | None = None,
    concepts: bool = False,
) -> dict[Path, str]:
    """El contenido de cada archivo que corresponde a ``path``, sin escribirlo.

    Un ``.xml`` es un banco de Moodle con todas las plantillas. Un ``.html`` son los exámenes en
    papel, con una pregunta por capítulo. ``concepts`` añade preguntas de los cuestionarios. La
    clave va aparte, y su HTML es el único archivo en el que figura la semilla.

    >>> [path.name for path in exam_files(Path("examen.html"), variants=2, seed=1)]
    ['examen.html', 'examen_clave.html', 'examen_clave.csv']
    """
    chosen, kind = _templates(chapters), path.suffix.lower()
    numbers = sorted({template.chapter for template in chosen})
    if kind == ".xml":
        sheets = draw_sheets(chosen, variants, seed)
        quizzes = {chapter: load_questions(chapter) for chapter in numbers if concepts}
        exam = _PAGES.get_template("moodle.xml").render(sheets=sheets, quizzes=quizzes)
    elif kind in (".html", ".htm"):
        sheets = draw_sheets(_one_per_chapter(chosen, seed), variants, seed, concepts=concepts)
        exam = _PAGES.get_template("exam.html").render(sheets=sheets)
    else:
        raise ValueError(f"«{path.name}» debe acabar en .xml (Moodle) o en .html (para imprimir).")
    key = _PAGES.get_template("key.html").render(
        sheets=sheets, seed=seed, chapters=numbers, concepts=concepts, kind=kind
    )
    return {path: exam, key_path(path): key, key_path(path).with_suffix(".csv"): _table(sheets)}


def key_path(path: Path) -> Path:
    """Dónde va la clave del examen que se escribe en ``path``."""
    return path.with_name(f"{path.stem}_clave.html")


def _templates(chapters: Collection[int] | None) -> list[Template]:
    known = {template.chapter for template in templates()}
    if chapters is not None and not (chapters and known.issuperset(chapters)):
        raise ValueError(f"Indica uno o más capítulos, del {min(known)} al {max(known)}.")
    return [
        template for template in templates() if chapters is None or template.chapter in chapters
    ]


def _one_per_chapter(templates: list[Template], seed: int) -> list[Template]:
    """La misma plantilla para toda la clase, de modo que los exámenes sean igual de difíciles."""
    choices = [list(group) for _, group in groupby(templates, lambda template: template.chapter)]
    rng = np.random.default_rng([seed, *b"Plantillas"])
    return [options[rng.integers(len(options))] for options in choices]


def _table(sheets: list[Sheet]) -> str:
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # sin ella, Excel estropea las tildes
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["variante", "código", "pregunta", "capítulo", "tema", "respuesta", "tolerancia"])
    rows.writerows(
        [sheet.number, sheet.code, number, item.chapter, item.title, item.answer, item.margin]
        for sheet in sheets
        for number, item in enumerate(sheet.items, start=1)
    )
    return text.getvalue()
