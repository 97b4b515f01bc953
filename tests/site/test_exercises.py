"""Los ejercicios de campos: la página dice lo mismo que ``check``, sin servidor y sin descargas."""

import itertools
import math
import random

import pytest
from playwright.sync_api import expect

from course_lib.teaching import check
from course_lib.teaching.checker import ValueExercise, form, load_exercises
from course_lib.teaching.checker.answers import options
from course_lib.teaching.checker.values import ONLY
from tests.site.pages import CHAPTERS, PHONE, chapter_number, read_page, short_name

# Rellena el formulario con cada respuesta, lo envía y lee el veredicto tal como se ve.
SUBMIT_ALL = """(form, answers) => answers.map((answer) => {
  for (const control of form.querySelectorAll("[name]")) {
    const texts = answer[control.name] ?? [];
    if (control.type === "text") control.value = texts[0] ?? "";
    else control.checked = texts.includes(control.value);
  }
  form.requestSubmit();
  return [...form.querySelectorAll("[role=status] p")].map((line) => line.textContent);
})"""


def answers_to_try(exercise, rng):
    """La respuesta, cada error, los bordes de cada tramo, y mezclas al azar con campos vacíos."""
    right = {key: options(value)[0] for key, value in exercise.expected.items()}
    pools = {}
    for field in form.fields(exercise):
        pool = pools[field.key] = list(field.samples)
        if isinstance(field, form.NumberField):
            value = right[field.key]
            pool += [math.nextafter(cut, -math.inf) for cut in field.cuts]
            pool += [round(rng.uniform(-1, 2) * value, rng.randrange(6)) for _ in range(20)]
            pool += [round(value, digits) for digits in range(6)] + [100 * value, 1 - value, -value]
    mistakes = [
        {key: options(value)[0] for key, value in values.items()}
        for values in exercise.mistaken.values()
    ]
    yield right
    yield from (right | a | b for a, b in itertools.product(mistakes, repeat=2))
    yield from (right | {key: value} for key, pool in pools.items() for value in pool)
    for _ in range(60):
        mixed = right | rng.choice(mistakes)
        mixed |= {key: rng.choice(pool) for key, pool in pools.items() if rng.random() < 0.4}
        yield {key: value for key, value in mixed.items() if rng.random() < 0.85} or right


def typed(value, rng):
    if isinstance(value, bool):
        return ["Sí" if value else "No"]
    if isinstance(value, set):
        return list(map(str, value))
    return [str(value).replace(".", rng.choice(".,")) if isinstance(value, float) else str(value)]


def said_by_check(number, answer):
    """Sin «Tu respuesta es…»: en la página, la respuesta está a la vista."""
    lines = repr(check(number, answer.get(ONLY, answer))).replace("`", "").splitlines()
    return [line for line in lines if not line.startswith("Tu respuesta es")]


@pytest.mark.parametrize("name", CHAPTERS, ids=short_name)
def test_the_page_agrees_with_check(open_page, site_dir, name):
    visit = open_page(site_dir.as_uri(), f"{name}.html", formulas=False)
    # Miles de envíos seguidos: aquí no interesa guardarlos ni repintar el índice.
    visit.page.evaluate("() => { Progress.save = () => {} }")
    rng = random.Random(name)
    for number, exercise in load_exercises(chapter_number(name)).items():
        if isinstance(exercise, ValueExercise):
            answers = list(answers_to_try(exercise, rng))
            texts = [{k or "respuesta": typed(v, rng) for k, v in a.items()} for a in answers]
            said = visit.page.locator(f'[data-exercise="{number}"] form').evaluate(
                SUBMIT_ALL, texts
            )
            for answer, lines in zip(answers, said, strict=True):
                assert lines == said_by_check(number, answer), answer
    assert (visit.errors, visit.outside) == ([], [])


@pytest.mark.parametrize("name", CHAPTERS, ids=short_name)
def test_every_exercise_takes_an_answer_and_no_solution_congratulates(site_dir, name):
    page, exercises = read_page(site_dir, name), load_exercises(chapter_number(name))
    sections = page.select("[data-exercise]:has([name]):has([role=status])")
    assert [section["data-exercise"] for section in sections] == list(exercises)
    for section, exercise in zip(sections, exercises.values(), strict=True):
        linked = section.select(f"form a[href$='{short_name(name)}']")
        assert bool(linked) == getattr(exercise, "needs_notebook", False)
        assert section.select(".tag_solution .cell_output"), section["data-exercise"]
    assert page.select(".exercise-feedback") == []


@pytest.fixture
def chapter_5(open_page, site_url):
    return open_page(site_url, f"{CHAPTERS[4]}.html", PHONE).page


def test_numbers_are_read_as_people_type_them(chapter_5):
    exercise = chapter_5.locator('[data-exercise="5.1"]')
    for text, words in {
        "0,684": "5.1: correcto",
        " .684 ": "5.1: correcto",
        "0'684": "5.1: correcto",
        "175 / 256": "5.1: correcto",
        "0.679": "5.1: todavía no",
        "0.632": "límite para n grande",
        "−0.684": "signo",
        "68,4": "porcentaje",
        "68,4 %": "No se entiende «68,4 %»",
        "0.6 84": "No se entiende",
        "1/0": "No se entiende",
        "<b>1</b>": "No se entiende «<b>1</b>»",
        "": "sin intentar",
    }.items():
        exercise.get_by_role("textbox").fill(text)
        exercise.get_by_role("textbox").press("Enter")
        expect(exercise.get_by_role("status")).to_contain_text(words)


def test_a_verdict_does_not_outlive_its_answer(chapter_5):
    exercise = chapter_5.locator('[data-exercise="5.1"]')
    exercise.get_by_role("textbox").fill("0.684")
    exercise.get_by_role("button", name="Comprobar").click()
    expect(exercise.get_by_role("status")).to_contain_text("correcto")
    exercise.get_by_role("textbox").press("9")
    expect(exercise.get_by_role("status")).to_be_empty()
