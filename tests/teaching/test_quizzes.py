"""El cuestionario, en Chromium."""

import pytest
from playwright.sync_api import expect

from course_lib.teaching.widgets.quizzes import Option, Question, Quiz

OPTIONS = tuple(
    Option(f"Opción `{letter}`", f"Motivo `{letter}`.", correct=letter == "b") for letter in "abc"
)
QUIZ = Quiz((Question("¿Primera?", OPTIONS), Question("¿Segunda?", OPTIONS)))


def test_only_the_first_try_scores_and_it_can_start_again(display):
    page = display(QUIZ)
    expect(page.locator(".quiz-explanation:visible, .quiz-key:visible")).to_have_count(0)
    for key in ["Tab", "Enter", "Tab", "Space"]:
        page.keyboard.press(key)
    page.locator("summary").nth(4).tap()
    expect(page.locator(".quiz-explanation:visible")).to_have_text(
        ["✗ Incorrecta. Motivo a.", "✓ Correcta. Motivo b.", "✓ Correcta. Motivo b."]
    )
    expect(page.get_by_role("status")).to_have_text(
        "Respondidas: 2 de 2. Aciertos a la primera: 1."
    )
    page.get_by_role("button", name="Empezar de nuevo").tap()
    expect(page.locator(".quiz-explanation:visible")).to_have_count(0)
    expect(page.get_by_role("status")).to_contain_text("Respondidas: 0 de 2")


def test_it_marks_itself_without_scripts(display):
    page = display(QUIZ, java_script_enabled=False)
    page.locator("summary").nth(1).click()
    assert page.locator(".quiz-explanation:visible").inner_text() == "✓ Correcta. Motivo b."


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_open_options_pass_axe(display, violations, theme):
    page = display(QUIZ, theme=theme)
    for summary in page.locator("summary").all()[:2]:
        summary.click()
    assert violations(page) == []


def test_print_keeps_the_answers_for_the_end(display):
    page = display(QUIZ)
    page.locator("summary").nth(1).click()
    page.emulate_media(media="print")
    expect(page.locator(".quiz-explanation:visible, button:visible")).to_have_count(0)
    expect(page.locator(".quiz-key > div:visible")).to_have_text(
        ["1 b) Motivo b.", "2 b) Motivo b."]
    )
