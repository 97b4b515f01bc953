import io
import re

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from matplotlib.image import imread

import course_lib as cl
from course_lib.documents.blocks import SIDE

ODD = ["<script>document.title=1</script>", "$x^$", "_otro", '[bold]"&amp;']


@pytest.fixture(scope="module")
def reports():
    rng = np.random.default_rng(0)
    true = rng.integers(0, 4, 200)
    table = rng.dirichlet(np.ones(4), 200) / 1.3 + np.eye(4)[true] * 0.3 / 1.3
    names = np.array(ODD)
    return {
        "classes": cl.report(names[true], scores=pd.DataFrame(table, columns=ODD)),
        "binary": cl.report(
            true == 0, scores=table[:, 0], scores_b=table[:, 0] ** 0.5, costs={(1, 0): 5, (0, 1): 1}
        ),
        "many": cl.report(rng.integers(0, 15, 300), rng.integers(0, 15, 300)),
    }


def notebook_page(report, theme):
    return (
        f'<html lang="es" data-theme="{theme}"><title>Cuaderno</title><main><h1>Cuaderno</h1>'
        f"{report._repr_html_() * 2}</main></html>"
    )


@pytest.mark.parametrize(
    ("name", "theme", "width", "in_notebook"),
    [
        ("binary", "light", 1100, False),
        ("binary", "dark", 390, True),
        ("classes", "dark", 390, False),
        ("many", "light", 390, True),
    ],
)
def test_the_page_fits_is_accessible_and_asks_for_nothing(
    browser, reports, name, theme, width, in_notebook
):
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=theme)
    requests = []
    page.on("request", requests.append)
    report = reports[name]
    page.set_content(notebook_page(report, theme) if in_notebook else report.to_html())
    paper = page.evaluate("getComputedStyle(document.querySelector('.cl-report')).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (theme == "light")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("script").count() == 0
    assert requests == []
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    if name == "classes":
        assert set(page.locator(".r-key").all_inner_texts()) == set(ODD)
    page.close()


def test_a_table_that_does_not_fit_shows_on_which_side_it_goes_on(browser, reports):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(reports["binary"].to_html())
    table = page.locator(".r-scroll").first

    def shaded_edges():
        top = imread(io.BytesIO(table.screenshot()))[2, :, 0]
        return [bool(top[side] < 0.9) for side in (1, -2)]

    assert shaded_edges() == [False, True]
    table.evaluate("element => element.scrollLeft = element.scrollWidth")
    assert shaded_edges() == [True, False]
    page.close()


def test_labels_stay_text_in_a_terminal(reports):
    assert all(label in str(reports["classes"]) for label in ODD)
    text = str(cl.report(["a\x1b[2J", "b\nc"], ["a\x1b[2J", "b\nc"]))
    assert "\x1b" not in text
    assert r"b\nc" in text


def test_the_drawn_curves_enclose_the_reported_areas(reports):
    report = reports["binary"]
    paths = re.findall(r'role="img".*?r-series-1"><path d="M([^"]+)"', report.to_html(), re.DOTALL)
    for path, name in zip(paths, ["roc_auc", "average_precision"], strict=False):
        x, y = np.array([point.split(",") for point in path.split()], dtype=float).T / SIDE
        assert np.trapezoid(1 - y, x) == pytest.approx(report.metrics[name].value, abs=0.003)
    assert len(paths) == 3


def test_the_page_does_not_grow_with_the_rows():
    rng = np.random.default_rng(0)
    p = rng.random(50_000)
    assert len(cl.report(rng.random(50_000) < p, scores=p).to_html()) < 50_000


def test_columns_line_up_in_a_terminal_whatever_the_script():
    text = str(cl.report(["猫猫猫", "perro"] * 3, ["猫猫猫"] * 6)).partition("Clase a clase")[2]
    rows = [line for line in text.splitlines() if line.startswith(("  猫", "  perro"))]
    assert len(rows[0]) == len(rows[1]) + 3


def test_printing_splits_no_row_and_leaves_no_heading_alone(browser):
    rng = np.random.default_rng(0)
    true, site = rng.integers(2, size=3000), [f"centro{i % 30:02}" for i in range(3000)]
    answers = {f"m{i}": np.where(rng.random(3000) < 0.8, true, 1 - true) for i in range(2)}
    page = browser.new_page()
    page.set_content(cl.report(true, answers, by=site).to_html())
    headings = page.locator("h2, thead tr, .r-table > p").all_inner_texts()
    printed = pypdfium2.PdfDocument(page.pdf(format="A4"))
    page.close()
    pages = [" ".join(each.get_textpage().get_text_range().split()) for each in printed]
    assert len(pages) > 6
    assert not [x for x in headings for text in pages if text.endswith(" ".join(x.split()))]
    # Las filas de los subgrupos, con sus tres intervalos, enteras en alguna página.
    row = r"centro\d\d» − el resto(?:[^«\[]*\[[^«\]]*\]){3}"
    assert sum(len(re.findall(row, text)) for text in pages) == 2 * 30
