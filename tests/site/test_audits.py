"""Las comprobaciones de cada página fallan cuando deben: se estropea una página a propósito."""

import re

import pytest

from tests.site import audits
from tests.site.pages import CHAPTERS, PHONE


@pytest.fixture
def visit(open_page, site_url):
    return open_page(site_url, "book/index.html", PHONE)


def append(page, html):
    page.eval_on_selector("article", "(a, html) => a.insertAdjacentHTML('beforeend', html)", html)


def test_english_overflow_and_low_contrast_are_noticed(visit):
    append(visit.page, '<p title="Toggle sidebar" style="width: 900px; color: #ddd">pálido</p>')
    assert audits.english_texts(visit.page) == ["Toggle sidebar"]
    assert audits.sideways_scroll(visit.page) > 500
    assert [v.split(":")[0] for v in audits.accessibility_violations(visit.page)] == [
        "color-contrast"
    ]


@pytest.mark.parametrize(
    "odd", ["<tr><td style='color: #ccc'>", "<tr style='background: #333'><td>"]
)
def test_one_unreadable_cell_among_many_is_noticed(visit, odd):
    rows = "<tr><td>bien" * 30
    append(visit.page, f"<table>{rows}{odd}mal{rows}</table>")
    [violation] = audits.accessibility_violations(visit.page)
    assert re.match("color-contrast: <td.*>mal<", violation)


def test_looks_approved_on_another_page_do_not_hide_a_new_one(visit):
    approved = []
    assert audits.accessibility_violations(visit.page, approved) == []
    assert approved
    append(visit.page, '<p style="color: #ddd">pálido</p>')
    for _ in range(2):
        [violation] = audits.accessibility_violations(visit.page, approved)
        assert "pálido" in violation


def test_script_errors_and_other_servers_are_noticed(visit, serve, tmp_path):
    other = f"{serve(tmp_path)}/imagen.png"
    visit.page.add_script_tag(content="noExiste()")
    visit.page.evaluate("async (url) => { await fetch(url).catch(() => {}) }", other)
    assert "noExiste" in visit.errors[0]
    assert visit.outside == [other]


def test_broken_tex_is_noticed(open_page, site_url):
    page = open_page(site_url, f"{CHAPTERS[1]}.html").page
    append(page, r'<p><span class="math">\(\fraq{1}{2}\)</span> y $x_1$</p>')
    page.evaluate("async () => { await MathJax.typesetPromise() }")
    assert audits.broken_formulas(page) == [r"Undefined control sequence \fraq", "$x_1$"]
