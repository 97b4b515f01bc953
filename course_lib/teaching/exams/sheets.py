"""Sortea las preguntas, sin repetidas ni degeneradas, y las reparte entre las variantes."""

import dataclasses
import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import check_count
from ...progress import with_progress
from .. import chapters
from ..widgets.quizzes import Question as Concept
from ..widgets.quizzes import load_questions
from .question import Question, Template

MAX_VARIANTS = 200
_TRIES_PER_VARIANT = 200
#: Tantas caben en una página A4 o carta aunque sean las más largas, con sitio para las cuentas.
PER_PAGE = 4
# Sin vocales ni cifras: el código no forma palabras, ni una hoja de cálculo lo toma por un número.
_LETTERS = "BCDFGHJKLMNPRSTVXZ"


@dataclass(frozen=True)
class Item:
    """Una pregunta de un examen: de cálculo, o del cuestionario de su capítulo."""

    chapter: int
    title: str
    question: Question | Concept

    @property
    def answer(self) -> str:
        """El número o la letra que hay que responder."""
        question = self.question
        if isinstance(question, Concept):
            return question.letter
        return question.written(question.answer)

    @property
    def margin(self) -> str:
        """Cuánto puede alejarse una respuesta correcta; nada, si debe ser exacta."""
        question = self.question
        if isinstance(question, Concept) or not question.slack:
            return ""
        return question.written(question.slack / 10**question.digits)


@dataclass(frozen=True)
class Sheet:
    """El examen que recibe una persona."""

    number: int
    items: Sequence[Item]

    @cached_property
    def code(self) -> str:
        """Distingue la variante 1 de dos sorteos. Sale de los enunciados, y no revela nada más."""
        shown = [
            (q.text, [o.text for o in q.options] if isinstance(q, Concept) else _cells(q))
            for q in (item.question for item in self.items)
        ]
        digest = hashlib.sha256(repr(shown).encode()).digest()
        return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:4])

    @property
    def pages(self) -> list[list[tuple[int, Item]]]:
        """Las preguntas numeradas de cada página. Son hojas enteras, por si van a doble cara."""
        count = 2 * math.ceil(len(self.items) / (2 * PER_PAGE))
        places = np.array_split(np.arange(len(self.items)), count)
        return [[(place + 1, self.items[place]) for place in page] for page in places]


def _cells(question: Question) -> list[str]:
    return [str(cell) for row in question.table for cell in row]


def templates() -> list[Template]:
    """Las plantillas de todos los capítulos, en orden."""
    return [
        item
        for chapter in chapters.folders()
        for item in chapters.load(chapter, "exam").values()
        if isinstance(item, Template)
    ]


def variants_of(template: Template, count: int, seed: int) -> list[Question]:
    """``count`` preguntas distintas. Pedir más, o añadir plantillas, no cambia las primeras."""
    if check_count(count, "El número de variantes") > MAX_VARIANTS:
        raise ValueError(f"El máximo es de {MAX_VARIANTS} variantes, y has pedido {count}.")
    rng = np.random.default_rng(
        [check_count(seed, "La semilla", minimum=0), *template.title.encode()]
    )
    found: dict[str, Question] = {}
    for _ in range(count * _TRIES_PER_VARIANT):
        question = template.draw(rng)
        if question.is_sound():
            found.setdefault(f"{question.text} {question.table}", question)
        if len(found) == count:
            return list(found.values())
    raise ValueError(f"«{template.title}» solo da {len(found)} variantes distintas. Pide menos.")


def draw_sheets(
    templates: Sequence[Template], variants: int, seed: int, *, concepts: bool = False
) -> list[Sheet]:
    """Una pregunta de cada plantilla y, con ``concepts``, otra de cada cuestionario."""
    rows = [
        [Item(template.chapter, template.title, q) for q in variants_of(template, variants, seed)]
        for template in with_progress(templates, "Sorteando preguntas")
    ]
    if concepts:
        numbers = sorted({template.chapter for template in templates})
        rows += [_concept_variants(chapter, variants, seed) for chapter in numbers]
    return [Sheet(number, items) for number, items in enumerate(zip(*rows, strict=True), start=1)]


def _concept_variants(chapter: int, count: int, seed: int) -> list[Item]:
    """La misma pregunta para toda la clase, con las opciones en otro orden cada vez."""
    rng = np.random.default_rng([seed, *f"Conceptos {chapter}".encode()])
    questions = load_questions(chapter)
    question = questions[rng.integers(len(questions))]
    orders = (rng.permutation(len(question.options)) for _ in range(count))
    shuffled = (tuple(question.options[place] for place in order) for order in orders)
    return [Item(chapter, "Conceptos", dataclasses.replace(question, options=o)) for o in shuffled]
