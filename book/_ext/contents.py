"""Lo que hay que hacer en cada capítulo, para que el índice muestre el progreso."""

import re
import zlib
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from course_lib.teaching import chapters
from course_lib.teaching.checker import load_exercises
from course_lib.teaching.widgets.quizzes import load_questions

from .exercises import anchor

CHAPTER = re.compile(r"book/(\d\d)_\w+")


@cache
def tasks(chapter: int) -> dict[str, Any]:
    """Los ejercicios y las preguntas de un capítulo. Una pregunta reescrita cuenta como nueva."""
    return {
        "exercises": [{"number": n, "anchor": anchor(n)} for n in load_exercises(chapter)],
        "questions": [f"{zlib.crc32(q.text.encode()):08x}" for q in load_questions(chapter)],
    }


def add_contents(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    context["course_contents"] = [
        {"number": int(found[1]), "page": f"{found[0]}.html", **tasks(int(found[1]))}
        for found in map(CHAPTER.fullmatch, sorted(app.env.found_docs))
        if found and int(found[1]) in chapters.folders()
    ]


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", add_contents)
