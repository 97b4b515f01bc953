"""Cuestionarios que se corrigen solos en la página, con sus preguntas escritas en TOML."""

import hashlib
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import chapters
from .templates import render


@dataclass(frozen=True)
class Option:
    """Una respuesta posible y por qué es, o no es, la correcta."""

    text: str
    explanation: str
    correct: bool


@dataclass(frozen=True)
class Question:
    """Una pregunta con sus opciones, de las que solo una es correcta."""

    text: str
    options: tuple[Option, ...]

    @property
    def letter(self) -> str:
        """La letra de la opción correcta."""
        return "abcd"[[option.correct for option in self.options].index(True)]


@dataclass(frozen=True, repr=False)
class Quiz:
    """Un cuestionario. Como texto muestra las preguntas y sus opciones, sin las respuestas.

    Cada opción es un ``<details>`` que se abre con su veredicto, de modo que funciona también
    donde no hay guiones ni estilos, como en un cuaderno que aún no es de confianza.
    """

    questions: tuple[Question, ...]

    def __repr__(self) -> str:
        lines = []
        for number, question in enumerate(self.questions, 1):
            lines.append(f"{number}. {question.text}")
            lines += [f"   {'abcd'[i]}) {option.text}" for i, option in enumerate(question.options)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return render("quiz.html", questions=self.questions)


def quiz(chapter: int) -> Quiz:
    """El cuestionario de un capítulo.

    >>> print(quiz(1))
    1. ...
       a) ...
    """
    return Quiz(load_questions(chapter))


def load_questions(chapter: int) -> tuple[Question, ...]:
    """Las preguntas de un capítulo, con las opciones ya barajadas.

    >>> len(load_questions(1)) >= 5
    True
    """
    files = {number: folder / "quiz.toml" for number, folder in chapters.folders().items()}
    if chapter not in files:
        raise ValueError(
            f"No hay cuestionario del capítulo {chapter!r}. "
            f"Indica uno de estos números: {', '.join(map(str, files))}."
        )
    return read_questions(files[chapter])


def read_questions(path: Path) -> tuple[Question, ...]:
    """Lee un archivo de preguntas y baraja sus opciones, siempre de la misma manera."""
    place = f"{path.parent.name}/{path.name}"
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError(f"{place} no está en UTF-8: guárdalo con esa codificación.") from error
    except tomllib.TOMLDecodeError as error:
        spot = str(error).rpartition("(at ")[2].rstrip(")").replace("end of document", "al final")
        spot = spot.replace("line", "línea").replace("column", "columna")
        raise ValueError(
            f"{place}, {spot}: no es TOML válido. Revisa que cada texto abra y cierre sus "
            "comillas, que true vaya en minúsculas, que no se repita una clave y que cada bloque "
            "empiece por [[pregunta]] o [[pregunta.opcion]]."
        ) from error
    _check_keys(document, ["pregunta"], place)
    tables = _tables(document, "pregunta", place)
    questions = [_question(t, f"{place}, pregunta {i}") for i, t in enumerate(tables, 1)]
    return _shuffled(questions)


def _question(table: dict[str, Any], place: str) -> Question:
    _check_keys(table, ["texto", "opcion"], place)
    tables = _tables(table, "pregunta.opcion", place)
    options = tuple(_option(t, f"{place}, opción {i}") for i, t in enumerate(tables, 1))
    if len(options) not in (3, 4):
        raise ValueError(f"{place}: debe tener 3 o 4 opciones, y tiene {len(options)}.")
    if (marked := sum(option.correct for option in options)) != 1:
        raise ValueError(f"{place}: una sola opción debe llevar «correcta = true», y hay {marked}.")
    if len({option.text for option in options}) < len(options):
        raise ValueError(f"{place}: hay dos opciones con el mismo texto. Cambia una.")
    return Question(_text(table, "texto", place), options)


def _option(table: dict[str, Any], place: str) -> Option:
    _check_keys(table, ["texto", "correcta", "explicacion"], place)
    correct = table.get("correcta", False)
    if not isinstance(correct, bool):
        raise ValueError(f"{place}: «correcta» debe ser true o false, sin comillas.")
    return Option(_text(table, "texto", place), _text(table, "explicacion", place), correct)


def _check_keys(table: dict[str, Any], allowed: list[str], place: str) -> None:
    for key in table:
        if key not in allowed:
            raise ValueError(f"{place}: sobra la clave «{key}». Aquí valen: {', '.join(allowed)}.")


def _tables(table: dict[str, Any], header: str, place: str) -> list[dict[str, Any]]:
    tables = table.get(header.rpartition(".")[2])
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise ValueError(f"{place}: faltan los bloques [[{header}]], con corchetes dobles.")
    return tables


def _text(table: dict[str, Any], key: str, place: str) -> str:
    text = table.get(key)
    if not (isinstance(text, str) and text.strip()):
        raise ValueError(f'{place}: falta «{key}», o no es un texto. Escribe {key} = "…".')
    return text.strip()


def _lottery(*texts: object) -> bytes:
    """Un orden arbitrario que solo depende del texto, y no de la máquina ni de la versión."""
    return hashlib.sha256("\n".join(map(str, texts)).encode()).digest()


def _shuffled(questions: list[Question]) -> tuple[Question, ...]:
    """Sortea el sitio de cada opción, sin que la correcta caiga demasiado en ninguno."""
    used = [0, 0, 0, 0]
    shuffled = []
    for question in questions:
        ordered = sorted(question.options, key=lambda option: _lottery(question.text, option.text))
        options = [option for option in ordered if not option.correct]
        # Un reparto exacto dejaría deducir la última respuesta: se tolera algo de desigualdad.
        fewest = min(used[: len(ordered)])
        free = [place for place in range(len(ordered)) if used[place] <= fewest + 1]
        place = min(free, key=lambda place: _lottery(question.text, place))
        used[place] += 1
        options.insert(place, next(option for option in ordered if option.correct))
        shuffled.append(Question(question.text, tuple(options)))
    return tuple(shuffled)
