"""El corrector de ejercicios. Solo necesita NumPy, para que la página pueda ejecutarlo."""

import dataclasses
from collections.abc import Mapping

from .. import chapters
from .answers import AnyOf
from .feedback import Feedback
from .functions import FunctionExercise
from .values import ValueExercise

__all__ = [
    "AnyOf",
    "Exercise",
    "Feedback",
    "FunctionExercise",
    "ValueExercise",
    "check",
    "load_exercises",
]

Exercise = ValueExercise | FunctionExercise


def load_exercises(chapter: int) -> Mapping[str, Exercise]:
    """Los ejercicios de un capítulo, por número; ninguno si el capítulo no existe.

    >>> load_exercises(99)
    {}
    """
    exercises: Mapping[str, Exercise] = chapters.load(chapter, "exercises").get("EXERCISES", {})
    return exercises


def check(exercise: str, answer: object) -> Feedback:
    """Corrige la respuesta a un ejercicio y, si falla, nombra el error más probable.

    Una respuesta incorrecta o sin escribir nunca lanza una excepción. El resultado se muestra
    solo si es la última expresión de la celda.

    >>> check("1.1", ...).headline
    'Ejercicio 1.1: sin intentar.'
    """
    number = str(exercise).strip()
    chapter = number.partition(".")[0]
    exercises = load_exercises(int(chapter)) if chapter.isdecimal() else {}
    if number not in exercises:
        advice = (
            f"Los ejercicios de ese capítulo son {', '.join(exercises)}."
            if exercises
            else 'Escribe el número del enunciado entre comillas: `check("2.1", respuesta)`.'
        )
        return Feedback("no existe", (advice,), number)
    return dataclasses.replace(exercises[number].check(answer), exercise=number)
