"""`make lab` y las diapositivas, en un navegador de verdad."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from book._tools import notebooks, slides
from book._tools.lab import temporary_lab
from course_lib.teaching import explorers, quiz
from tests.book.samples import code, markdown, printed, save, shown

MIN_SLIDES = 10
SHRUNK_DRAWING = (
    '<svg viewBox="0 0 200 50" width="100"><text y="30" font-size="30">Eje</text></svg>'
)
ERASED_BAR = "import sys; print(6 * 7); sys.stderr.write('\\r50 %\\r    \\r');"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def lab(chromium_path, tmp_path_factory, home):
    folder = tmp_path_factory.mktemp("muestras")
    too_big = save(
        folder / "90_no_cabe.ipynb",
        markdown("# Cabe", "slide"),
        markdown("Mucha prosa.\n\n" * 50, "notes"),
        code("oculto", printed("línea\n" * 40), tags=["remove-input"], slide_type="slide"),
        markdown("$$" + "a + " * 60 + "b$$", "subslide"),
        markdown("Poco", "subslide"),
        markdown("Fragmento\n\n" * 20, "fragment"),
        markdown('<span style="font-size: 17px">Menuda</span>', "subslide"),
        code("", shown("text/html", SHRUNK_DRAWING), slide_type="subslide"),
    )
    live = save(
        folder / "91_en_vivo.ipynb",
        code("base = 6; print('preparado', base)", slide_type="skip"),
        code("print(base * 7)", slide_type="slide"),
    )
    controls = save(
        folder / "92_mandos.ipynb",
        code("", shown("text/html", explorers.matrix()._repr_html_()), slide_type="slide"),
        code("", shown("text/html", explorers.f_beta()._repr_html_()), slide_type="slide"),
        code(ERASED_BAR, slide_type="slide"),
        code("'la siguiente'", slide_type="slide"),
    )
    # Solo se firman los que se llaman como un capítulo.
    outputs = [shown("text/html", widget._repr_html_()) for widget in (explorers.f_beta(), quiz(1))]
    widgets = [
        save(folder / f"{name}.ipynb", markdown(f"# {name}"), *(code("...", o) for o in outputs))
        for name in ("93_firmado", "ajeno")
    ]
    samples = [too_big, live, controls, *widgets]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        with temporary_lab([*notebooks.in_folder(), *samples]) as running:
            patch.undo()
            yield running


@pytest.fixture(scope="module")
def page(browser):
    with slides.projector(browser) as page:
        yield page


@pytest.fixture
def open_notebook(page, lab):
    def open_(name, height=900):
        page.set_viewport_size({"width": 1400, "height": height})
        page.goto(lab.address(f"lab/workspaces/{name[:2]}/tree/{name}"))
        page.get_by_text(re.compile(r"^Python 3.* \| (Idle|Inactivo)$")).wait_for()
        return page

    yield open_
    page.set_viewport_size({"width": slides.WIDTH, "height": slides.HEIGHT})


def test_only_this_machine_with_the_token_gets_in(browser, lab):
    assert urlsplit(lab.url).hostname == "127.0.0.1"
    assert len(lab.token) >= 32
    with browser.new_context() as context:
        assert context.request.get(f"{lab.url}api/contents").status == 403
        assert context.request.get(lab.address("api/contents")).ok


def test_a_chapter_opens_in_spanish_runs_an_edit_and_explores(open_notebook, home):
    page = open_notebook(notebooks.in_folder()[0].name)
    expect(page.get_by_role("menuitem", name="Archivo")).to_be_visible()
    expect(page.locator(".jp-Notebook h1")).to_contain_text("La matriz de confusión")

    editor = page.locator(".jp-CodeCell .cm-content:visible").first
    editor.fill(
        "import course_lib as cl; print('vale', cl.accuracy(cl.ConfusionMatrix([[3, 1], [0, 4]])))"
    )
    editor.press("Control+Enter")
    expect(page.get_by_text("vale 0.875")).to_be_visible()

    explorer = page.locator(".explorer:visible").first
    for _ in range(200):  # JupyterLab solo dibuja las celdas cercanas a la vista
        if explorer.count():
            break
        page.mouse.move(800, 500)
        page.mouse.wheel(0, 500)
        page.wait_for_timeout(100)
    reading = explorer.locator(".explorer-reading")
    before = reading.text_content()
    explorer.locator(".explorer-toggles label").first.click()
    expect(reading).not_to_have_text(before)
    assert not (home / ".jupyter").exists()


def test_the_presenter_runs_the_setup_and_then_a_live_cell(open_notebook):
    page = open_notebook("91_en_vivo.ipynb")
    page.locator(".jp-CodeCell .cm-content").first.press("Control+Enter")
    expect(page.get_by_text("preparado 6")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Alt+r")
    deck = page.frame_locator('iframe[src*="/rise/"]')
    cell = deck.locator(".reveal.ready section.present .cm-content:visible")
    expect(cell).to_have_text("print(base * 7)")
    cell.press("Shift+Enter")
    expect(deck.get_by_text("42", exact=True)).to_be_visible()


def test_opening_a_chapter_does_not_modify_it(open_notebook, lab):
    chapter = notebooks.in_folder()[1]
    page = open_notebook(chapter.name)
    assert page.locator(".jp-mod-dirty").count() == 0
    with page.expect_response(lambda r: r.request.method == "PUT" and "api/contents" in r.url):
        page.keyboard.press("Control+s")
    assert page.request.get(lab.address(f"files/{chapter.name}")).body() == chapter.read_bytes()


def assert_quiz_marks(page):
    expect(page.locator(".quiz-explanation:visible, .quiz-key:visible")).to_have_count(0)
    page.locator(".quiz-option summary").first.click()
    expect(page.locator(".quiz-explanation:visible")).to_have_count(1)


def test_trusted_notebook_is_interactive_without_running_it(open_notebook):
    page = open_notebook("93_firmado.ipynb", height=2400)
    page.locator(".quiz-question").first.wait_for()
    page.get_by_role("slider", name="β").click()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".explorer-reading")).to_contain_text("β = 0.2")
    assert_quiz_marks(page)


def test_untrusted_notebook_shows_a_picture_and_still_marks(open_notebook):
    page = open_notebook("ajeno.ipynb", height=2400)
    page.locator(".quiz-question").first.wait_for()
    expect(page.locator(".explorer :is(input, button):visible")).to_have_count(0)
    expect(page.locator(".explorer img[src^='data:']:visible")).to_have_count(2)
    assert_quiz_marks(page)


def test_the_deck_obeys_after_touching_a_control_and_stays_when_a_cell_runs(page, lab):
    slides.open_deck(page, lab, "92_mandos.ipynb")
    slide = page.locator("section.present > .present")

    def press(key, lands_on):
        page.keyboard.press(key)
        page.wait_for_timeout(600)  # RISE tarda 450 ms en elegir la celda de la diapositiva
        expect(slide).to_have_id(f"slide-{lands_on}-0")

    page.wait_for_timeout(600)
    slide.locator(".explorer-toggles label").first.click()
    press("Enter", 0)
    expect(slide.get_by_role("status")).to_have_text(explorers.matrix().read())
    press("Space", 1)
    beta = slide.get_by_role("slider", name="β")
    beta.click()
    press("ArrowRight", 1)
    press("PageDown", 2)
    expect(page.locator(".explorer-reading").last).to_contain_text("β = 1.5")
    slide.locator(".cm-content").click()
    press("Shift+Enter", 2)
    expect(slide.get_by_text("42", exact=True)).to_be_visible()
    bar = slide.locator("[data-mime-type$=stderr]")
    expect(bar).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    press("Shift+Enter", 2)
    press("Space", 3)
    slide.locator(".cm-content").click()
    press("PageUp", 2)


def test_slides_that_do_not_fit_or_cannot_be_read_are_found(page, lab):
    slides.open_deck(page, lab, "90_no_cabe.ipynb")
    deck = list(slides.walk(page))
    overflow = [(slide.below > 0, slide.right > 0) for slide in deck]
    assert overflow[:4] == [(False, False), (True, False), (False, True), (True, False)]
    small = [(slide.smallest, slide.size) for slide in deck if "letra" in str(slide)]
    assert small == [("Menuda", 17), ("Eje", 15)]
    assert "oculto" not in deck[1].text


@pytest.mark.parametrize("path", notebooks.chapters(), ids=lambda path: path.stem)
def test_every_slide_fits_and_can_be_read(page, lab, path):
    slides.open_deck(page, lab, path.name)
    deck = list(slides.walk(page))
    assert len(deck) >= MIN_SLIDES
    assert [str(slide) for slide in deck if slide.faults] == []
