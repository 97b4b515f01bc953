"""El progreso: dura, se ve en el índice, viaja en un archivo y aguanta los percances."""

import json

import pytest
from playwright.sync_api import expect

from tests.site.pages import CHAPTERS, DESKTOP, Visit

KEY = "evaluacion-de-clasificadores:progreso"
CHAPTER = f"{CHAPTERS[4]}.html"
# Un archivo de la versión 1 del formato. Cualquier edición posterior debe abrirlo.
VERSION_1 = {
    "format": "evaluacion-de-clasificadores",
    "version": 1,
    "items": {
        "ejercicio 5.1": {
            "answer": {"respuesta": ["0,683"]},
            "verdict": {"status": "correcto", "lines": ["Ejercicio 5.1: correcto."], "marks": "b"},
            "done": True,
            "time": 1798900000000,
        },
        "ejercicio 5.3": {"answer": {"código": ["<b>x</b>"]}, "done": False, "time": 1},
    },
}
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {
    configurable: true, get() { throw new DOMException("", "SecurityError") } });
}"""


@pytest.fixture
def visit(browser, site_url):
    context = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
    visit = Visit(context.new_page(), site_url, formulas=False)
    yield visit
    context.close()
    assert visit.errors == []


def field(page, number):
    return page.locator(f'[data-exercise="{number}"]').get_by_role("textbox").first


def answer(page, text="0.684"):
    field(page, "5.1").fill(text)
    field(page, "5.1").press("Enter")


def panel(page):
    page.locator(".course-progress").evaluate("(details) => (details.open = true)")
    return page.locator(".course-progress")


def import_text(page, text):
    file = {"name": "progreso.json", "mimeType": "application/json", "buffer": text.encode()}
    panel(page).locator("[type=file]").set_input_files(file)
    expect(page.locator(".progress-message")).not_to_be_empty()
    message = page.locator(".progress-message").inner_text()
    page.locator(".progress-message").evaluate("(p) => (p.textContent = '')")
    return message


def stored(page):
    return page.evaluate("(key) => localStorage.getItem(key)", KEY)


def test_answers_code_and_quiz_survive_reload_and_back(visit):
    page = visit.open(CHAPTER).page
    answer(page)
    field(page, "5.3").fill("def a_medias(")
    question = page.locator(".quiz-question").nth(1)
    for correct in ("false", "true"):
        question.locator(f"[data-correct={correct}] summary").first.click()
    for come_back in (page.reload, lambda: visit.open("book/index.html").page.go_back()):
        come_back()
        expect(field(page, "5.1")).to_have_value("0.684")
        expect(page.locator('[data-exercise="5.1"] [role=status]')).to_contain_text("correcto")
        expect(field(page, "5.3")).to_have_value("def a_medias(")
        expect(question.locator("details[open]")).to_have_count(2)
        expect(page.locator(".quiz-score")).to_contain_text("Respondidas: 1 de")
        expect(page.locator(".quiz-score")).to_contain_text("a la primera: 0")
    page.get_by_role("button", name="Empezar de nuevo").click()
    page.reload()
    expect(page.locator(".quiz-score")).to_contain_text("Respondidas: 0 de")


def test_the_contents_say_what_is_done_and_where_to_go_on(visit):
    page = visit.open(CHAPTER).page
    expect(page.locator(".progress-next")).to_be_hidden()
    answer(page)
    answer(page, "0.1")
    expect(page.locator(".course-sidebar li.current")).to_contain_text("1 de ")
    visit.open("book/index.html")
    expect(page.locator("#mapa-del-curso .progress-count")).to_have_count(1)
    page.locator("article").get_by_role("link", name="Sigue por el ejercicio 5.2").click()
    expect(page.locator('[data-exercise="5.2"] h3')).to_be_in_viewport()


def test_two_tabs_do_not_undo_each_other(visit, site_url):
    first = visit.open(CHAPTER).page
    second = Visit(first.context.new_page(), site_url).open(CHAPTER).page
    answer(first)
    expect(field(second, "5.1")).to_have_value("0.684")
    field(second, "5.3").fill("código")
    first.reload()
    expect(field(first, "5.1")).to_have_value("0.684")
    expect(field(first, "5.3")).to_have_value("código")


def test_export_erase_and_import(visit):
    page = visit.open(CHAPTER).page
    answer(page)
    with page.expect_download() as download:
        panel(page).get_by_role("button", name="Exportar").click()
    for reply, left in (("dismiss", "0.684"), ("accept", "")):
        page.once("dialog", lambda dialog, reply=reply: getattr(dialog, reply)())
        page.get_by_role("button", name="Borrar").click()
        expect(field(page, "5.1")).to_have_value(left)
    assert "importado" in import_text(page, download.value.path().read_text("utf-8"))
    expect(field(page, "5.1")).to_have_value("0.684")


def test_a_version_1_file_is_merged_without_losing_newer_work(visit):
    page = visit.open(CHAPTER).page
    answer(page, "0.1")
    field(page, "5.3").fill("lo de hoy")
    assert "importado" in import_text(page, json.dumps(VERSION_1))
    expect(field(page, "5.1")).to_have_value("0,683")
    expect(field(page, "5.3")).to_have_value("lo de hoy")


def test_a_bad_file_changes_nothing(visit):
    page = visit.open(CHAPTER).page
    answer(page)
    before, good = stored(page), json.dumps(VERSION_1)
    for text in ("", "null", "[]", good[:-20], good.replace('["0,683"]', "7"), '{"version": 1}'):
        assert "dañado" in import_text(page, text)
    assert "más reciente" in import_text(page, json.dumps(VERSION_1 | {"version": 2}))
    assert stored(page) == before


@pytest.mark.parametrize(
    ("text", "kept_in"),
    [('{"format": "ev', f"{KEY}:dañado"), (json.dumps(VERSION_1 | {"version": 2}), KEY)],
    ids=["damaged", "newer"],
)
def test_stored_progress_that_cannot_be_read_is_not_destroyed(visit, text, kept_in):
    page = visit.open(CHAPTER).page
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    page.reload()
    answer(page)
    expect(page.locator(".course-sidebar li.current")).to_contain_text("1 de ")
    assert page.evaluate("(key) => localStorage.getItem(key)", kept_in) == text


def test_the_site_works_with_storage_blocked(visit):
    visit.page.add_init_script(BLOCK_STORAGE)
    page = visit.open(CHAPTER).page
    answer(page)
    expect(page.locator('[data-exercise="5.1"] [role=status]')).to_contain_text("correcto")
    expect(page.locator(".progress-total")).to_have_text("sin guardar")
    page.locator(".theme-switch-button").click()
    with page.expect_download() as download:
        panel(page).get_by_role("button", name="Exportar").click()
    assert "0.684" in download.value.path().read_text("utf-8")
