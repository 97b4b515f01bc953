"""El formulario o el editor de cada ejercicio, y la lista de tareas que mide el progreso."""

import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2
from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

import course_lib
from course_lib.teaching import chapters
from course_lib.teaching.checker import (
    FunctionExercise,
    ValueExercise,
    editor,
    form,
    load_exercises,
)
from course_lib.teaching.widgets.quizzes import load_questions
from course_lib.teaching.widgets.templates import environment

from . import cutting
from .pyodide import notebook_url, pyodide_url

CHECK = re.compile(r'\s*check\(\s*"(?P<number>(?P<chapter>\d+)\.\d+)",\s*(?P<name>\w+)\s*\)\s*')
# Lo que importa `editor`. Sin los `__init__.py`, que cargarían el resto del paquete.
CHECKER_MODULES = ["answers", "editor", "feedback", "functions", "hints", "outcomes", "values"]
TEMPLATES = environment(jinja2.FileSystemLoader(Path(__file__).with_name("templates")))


def anchor(number: str) -> str:
    """El ancla de un ejercicio, que no cambia con su título."""
    return f"ejercicio-{number}"


def add_forms(page: BeautifulSoup, docname: str) -> None:
    for cell in page.select(".course-exercise .tag_exercise"):
        _replace(page, cell, docname)
    if page.select_one(".exercise-editor"):
        page.append(_render("course-checker.html", pyodide=pyodide_url(), files=checker_files()))


@cache
def checker_files() -> dict[str, str]:
    """El código del corrector, por su ruta."""
    root = Path(course_lib.__file__).parents[1]
    paths = ["text.py", *(f"teaching/checker/{name}.py" for name in CHECKER_MODULES)]
    return {f"course_lib/{path}": (root / "course_lib" / path).read_text("utf-8") for path in paths}


def _replace(page: BeautifulSoup, cell: Tag, docname: str) -> None:
    source = cell.select(".cell_input pre")[0].get_text()
    call = CHECK.search(source)
    exercise = call and load_exercises(int(call["chapter"])).get(call["number"])
    if not (call and exercise):
        raise ExtensionError(
            f'{docname}: cada celda «exercise» debe terminar con check("N.M", nombre), y ese '
            f"ejercicio debe estar en el exercises.py de su capítulo. Revisa esta:\n{source}"
        )
    number = call["number"]
    section = cell.find_parents(class_="course-exercise")[0]
    section["data-exercise"] = number
    section.insert(0, page.new_tag("span", id=anchor(number)))
    if isinstance(exercise, FunctionExercise):
        context = _editor(exercise, call["name"], CHECK.sub("\n", source))
    else:
        context = _fields(exercise, number, docname)
    cell.replace_with(_render("course-exercise.html", number=number, **context))


def _editor(exercise: FunctionExercise, name: str, stub: str) -> dict[str, Any]:
    return {
        "stub": re.sub(r": \.\.\.$", ":\n    ...", stub.strip()),
        "host": urlsplit(pyodide_url()).hostname,
        "data": {"name": name, "rubric": editor.pack(exercise.rubric)},
    }


def _fields(exercise: ValueExercise, number: str, docname: str) -> dict[str, Any]:
    try:
        fields = form.fields(exercise)
    except ValueError as error:
        raise ExtensionError(f"Ejercicio {number}: {error}") from error
    return {
        "fields": fields,
        # El teclado decimal de algunos móviles no tiene signo menos.
        "signed": any(isinstance(field, form.NumberField) and field.signed for field in fields),
        "notebook": exercise.needs_notebook and "../" * docname.count("/") + notebook_url(docname),
        "data": form.lookup_table(exercise, number),
    }


def _render(template: str, **context: Any) -> BeautifulSoup:
    return BeautifulSoup(TEMPLATES.get_template(template).render(context), "html.parser")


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
        {"number": chapter, "page": f"{page}.html", **tasks(chapter)}
        for page in sorted(app.env.found_docs)
        if (chapter := cutting.number(page)) in chapters.folders()
    ]


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", add_contents)
