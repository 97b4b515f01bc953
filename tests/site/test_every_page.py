"""Lo que debe cumplir cada página en un navegador de verdad. Cada una se carga una sola vez."""

import gzip
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.site import audits
from tests.site.pages import CHAPTERS, DESKTOP, PAGES, PHONE, Visit, chapter_number, short_name

MAX_BYTES = 2_000_000
APPROVED = {"light": [], "dark": []}
WITH_EXPLORER = [name for name in CHAPTERS if chapter_number(name) != 14]


@pytest.fixture(scope="module", params=PAGES, ids=short_name)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def visit(browser, site_url, name):
    page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce", has_touch=True)
    page.set_default_timeout(60_000)
    yield Visit(page, site_url).open(f"{name}.html")
    page.close()


def show(page, viewport, theme="light", unfolded=True):
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.eval_on_selector_all(
        "article details", "(all, open) => all.forEach((d) => (d.open = open))", unfolded
    )
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    # El tema tarda unas décimas en dar foco a lo que ha pasado a desplazarse.
    page.wait_for_function(
        """[...document.querySelectorAll(
            "pre, .cell_output > .output, .pst-scrollable-table-container")]
        .every((box) => box.scrollWidth <= box.clientWidth || box.tabIndex === 0)"""
    )
    return page


@cache
def compressed_size(path):
    return len(gzip.compress(path.read_bytes(), compresslevel=6))


def test_weighs_under_two_megabytes(visit, site_dir):
    files = {site_dir / unquote(urlsplit(url).path[1:]) for url in visit.requests}
    assert 100_000 < sum(map(compressed_size, files)) < MAX_BYTES


def test_formulas_are_typeset(visit):
    assert audits.broken_formulas(visit.page) == []


def test_interface_is_in_spanish(visit):
    assert visit.page.get_attribute("html", "lang") == "es"
    assert audits.english_texts(visit.page) == []


@pytest.mark.parametrize(
    ("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["light", "dark-phone"]
)
def test_is_accessible(visit, viewport, theme):
    page = show(visit.page, viewport, theme)
    assert audits.accessibility_violations(page, APPROVED[theme]) == []


def test_does_not_scroll_sideways_on_a_phone(visit):
    assert audits.sideways_scroll(show(visit.page, PHONE)) == 0


def test_whatever_scrolls_sideways_shows_it(visit):
    assert audits.hidden_overflow(show(visit.page, PHONE)) == []


def test_menus_open_on_a_phone(visit):
    page = show(visit.page, PHONE, unfolded=False)
    for menu in ["primary", "secondary"] if page.locator("article h2").count() else ["primary"]:
        link = page.locator(f"#pst-{menu}-sidebar-modal li a").first
        page.tap(f".{menu}-toggle")
        expect(link).to_be_in_viewport()
        page.keyboard.press("Escape")
        expect(link).to_be_hidden()


def test_explorers_respond_to_the_keyboard(visit, name):
    explorers = show(visit.page, PHONE, unfolded=False).locator(".explorer").all()
    assert explorers or name not in WITH_EXPLORER
    for explorer in explorers:
        picture = explorer.locator(".explorer-picture")
        before = picture.inner_html()
        control = explorer.locator("input:is([type=range], [type=checkbox], :checked)").first
        at_end = control.input_value() == control.get_attribute("max")
        keys = {"range": "Home" if at_end else "End", "checkbox": "Space", "radio": "ArrowRight"}
        control.press(keys[control.get_attribute("type")])
        assert picture.inner_html() != before


def test_quiz_marks_an_answer(visit, name):
    questions = show(visit.page, PHONE, unfolded=False).locator(".quiz-question")
    if name not in CHAPTERS:
        assert questions.count() == 0
        return
    assert questions.count() >= 5
    for correct, verdict in (("false", "Incorrecta"), ("true", "Correcta")):
        option = questions.first.locator(f"[data-correct={correct}]").first
        expect(option.locator(".quiz-explanation")).to_be_hidden()
        option.locator("summary").tap()
        expect(option.locator(".quiz-explanation")).to_be_visible()
        expect(option).to_contain_text(verdict)
    expect(visit.page.locator(".quiz-score")).to_contain_text("Respondidas: 1 de")


# Estas dos van al final, para contar también lo que ocurre al usar la página.
def test_asks_nothing_of_other_hosts(visit):
    assert visit.outside == []


def test_has_no_script_errors_or_missing_files(visit):
    assert visit.errors == []
