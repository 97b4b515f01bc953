"""Lo que deben cumplir los ejercicios y el cuestionario de cada capítulo."""

import dataclasses
import re
from collections import Counter, defaultdict
from pathlib import Path

import nbformat
import numpy as np
import pytest

from course_lib.teaching import check
from course_lib.teaching.checker import FunctionExercise, load_exercises
from course_lib.teaching.checker.answers import options
from course_lib.teaching.checker.values import ONLY
from course_lib.teaching.widgets.quizzes import load_questions

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {int(path.name[:2]): path for path in sorted(ROOT.glob("book/[0-9][0-9]_*.ipynb"))}
EXERCISES = {key: value for chapter in NOTEBOOKS for key, value in load_exercises(chapter).items()}
FUNCTIONS = [key for key, value in EXERCISES.items() if isinstance(value, FunctionExercise)]
MISTAKES = [
    pytest.param(number, message, id=f"{number}-{position}")
    for number, exercise in EXERCISES.items()
    for position, message in enumerate(exercise.mistakes, 1)
]
each_chapter = pytest.mark.parametrize("chapter", NOTEBOOKS)


def right_answer(exercise):
    if isinstance(exercise, FunctionExercise):
        return exercise.solution
    return as_answer(exercise.expected)


def as_answer(fields):
    values = {key: options(value)[0] for key, value in fields.items()}
    return values.get(ONLY, values)


def wrong_answer(exercise, message):
    if isinstance(exercise, FunctionExercise):
        return exercise.mistakes[message]
    return as_answer(exercise.expected | exercise.mistaken[message])


def stored_verdicts(chapter, tag):
    """El ejercicio y el estado que guarda cada celda con esa etiqueta."""
    verdicts = []
    for cell in nbformat.read(NOTEBOOKS[chapter], as_version=4).cells:
        if tag in cell.metadata.get("tags", []):
            text = "\n".join(out.get("data", {}).get("text/plain", "") for out in cell.outputs)
            verdicts += re.findall(r"^Ejercicio (\S+): (.+)\.$", text, re.MULTILINE)
    return verdicts


@pytest.mark.parametrize("number", EXERCISES)
def test_reference_answer_passes_and_a_blank_one_is_unattempted(number):
    assert check(number, right_answer(EXERCISES[number])).correct
    assert check(number, ...).status == "sin intentar"


@pytest.mark.parametrize("number", FUNCTIONS)
def test_reference_function_raises_only_to_refuse_bad_input(number):
    errors = [outcome.error for outcome in EXERCISES[number].rubric.expected]
    assert errors.count(None) >= 2
    assert all(isinstance(error, ValueError | None) for error in errors)


@pytest.mark.parametrize("number", EXERCISES)
def test_exercise_knows_a_typical_mistake(number):
    assert EXERCISES[number].mistakes


@pytest.mark.parametrize(("number", "message"), MISTAKES)
def test_each_mistake_gets_its_own_message(number, message):
    exercise = EXERCISES[number]
    feedback = check(number, wrong_answer(exercise, message))
    assert feedback.status == "todavía no"
    assert [said for said in feedback.messages if said in exercise.mistakes] == [message]


@pytest.mark.parametrize("number", FUNCTIONS)
def test_an_unregistered_mistake_is_never_stated_to_be_another(number):
    exercise = EXERCISES[number]
    for message, mistake in exercise.mistakes.items():
        others = {key: value for key, value in exercise.mistakes.items() if key != message}
        said = dataclasses.replace(exercise, mistakes=others).check(mistake).messages
        assert others.keys().isdisjoint(said) or "puede ser otro" in said[-2]


@each_chapter
def test_at_least_four_exercises_numbered_in_order(chapter):
    numbers = list(load_exercises(chapter))
    assert len(numbers) >= 4
    assert numbers == [f"{chapter}.{i}" for i in range(1, len(numbers) + 1)]


@each_chapter
def test_exercise_cells_are_stored_unattempted(chapter):
    blank = [(number, "sin intentar") for number in load_exercises(chapter)]
    assert stored_verdicts(chapter, "exercise") == blank


@each_chapter
def test_at_least_five_questions_with_no_favourite_position(chapter):
    letters = [question.letter for question in load_questions(chapter)]
    assert len(letters) >= 5
    assert max(Counter(letters).values()) <= len(letters) / 2


def hits_by_length(questions):
    """Los aciertos de elegir siempre la opción más larga, la segunda, y así con cada puesto.

    Junto a ellos, los que daría el azar y su varianza. Un empate de longitudes reparte el acierto.
    """
    totals = defaultdict(lambda: np.zeros(3))
    for question in questions:
        lengths = sorted(len(option.text) for option in question.options)
        (right,) = [len(option.text) for option in question.options if option.correct]
        chance = 1 / len(lengths)
        for place, length in enumerate(lengths):
            row = [(length == right) / lengths.count(length), chance, chance * (1 - chance)]
            totals[f"{place + 1}.ª más corta"] += row
            totals[f"{len(lengths) - place}.ª más larga"] += row
    return totals


@each_chapter
def test_no_length_rank_passes_a_quiz(chapter):
    questions = load_questions(chapter)
    ranks = hits_by_length(questions).items()
    assert {rank: hits for rank, (hits, _, _) in ranks if hits > len(questions) / 2} == {}


@pytest.mark.parametrize(
    "chapters", [range(1, 8), range(8, 15), NOTEBOOKS], ids=["1-7", "8-14", "all"]
)
def test_no_length_rank_is_right_more_or_less_often_than_chance(chapters):
    ranks = hits_by_length(q for chapter in chapters for q in load_questions(chapter)).items()
    uneven = {
        rank: f"{hits:.1f} en vez de {expected:.1f}"
        for rank, (hits, expected, variance) in ranks
        if abs(hits - expected) > 2 * variance**0.5
    }
    assert uneven == {}


@each_chapter
def test_no_right_option_stands_out_by_its_length(chapter):
    for question in load_questions(chapter):
        (right,) = [len(option.text) for option in question.options if option.correct]
        longest_wrong = max(len(option.text) for option in question.options if not option.correct)
        assert right <= 1.3 * longest_wrong + 10, question.text


def test_no_letter_does_well_across_the_course():
    questions = [question for chapter in NOTEBOOKS for question in load_questions(chapter)]
    hits = Counter(question.letter for question in questions)
    assert max(hits.values()) <= 0.4 * len(questions), hits
