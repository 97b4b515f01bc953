"""Los exámenes en papel, impresos de verdad, y sus dos claves."""

import csv
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from bs4 import BeautifulSoup

from course_lib.teaching.exams import exam_files, templates, variants_of
from course_lib.teaching.exams.sheets import PER_PAGE
from course_lib.teaching.widgets.quizzes import load_questions
from course_lib.teaching.widgets.templates import inline


def files(**options):
    return list(exam_files(Path("e.html"), **{"variants": 2, "seed": 0} | options).values())


def items(html):
    return BeautifulSoup(html, "html.parser").select("li")


def test_both_keys_match_each_paper():
    exam, key, table = files(variants=12, chapters=[5, 7], concepts=True)
    rows = list(csv.DictReader(table.removeprefix("\ufeff").splitlines()))
    assert [(row["variante"], row["pregunta"]) for row in rows[3:5]] == [("1", "4"), ("2", "1")]
    assert [item.strong.text for item in items(key)] == [row["respuesta"] for row in rows]
    for row in rows:
        assert all(f"Variante {row['variante']} ({row['código']})" in page for page in (exam, key))

    first = next(template for template in templates() if template.title == rows[0]["tema"])
    drawn = zip(variants_of(first, 12, 0), items(exam)[::4], rows[::4], strict=True)
    for question, item, row in drawn:
        assert question.text in item.text
        assert (row["respuesta"], row["tolerancia"]) == (f"{question.answer:.3f}", "0.002")
        assert question.solution in key
        assert question.steps not in exam

    right = {str(inline(o.text)) for q in load_questions(7) for o in q.options if o.correct}
    chosen = {
        item.select(".option")["abcd".index(row["respuesta"])].decode_contents()[3:]
        for item, row in zip(items(exam)[3::4], rows[3::4], strict=True)
    }
    assert len(chosen) == 1
    assert chosen <= right
    assert len({row["respuesta"] for row in rows[3::4]}) > 1


def test_each_chapter_draws_its_template_on_its_own():
    tables = (files(seed=seed, variants=1, chapters=[5, 9])[2].splitlines() for seed in range(20))
    mixes = {tuple(row["tema"] for row in csv.DictReader(table)) for table in tables}
    assert len(mixes) == len({a for a, _ in mixes}) * len({b for _, b in mixes}) >= 4


def test_another_draw_has_other_codes():
    codes = [files(seed=seed, chapters=[2])[2].splitlines()[1].split(",")[1] for seed in (1, 2)]
    assert codes[0] != codes[1]


@pytest.mark.parametrize(
    ("paper", "options", "pages"),
    [
        ("A4", {"chapters": [1]}, 2),
        ("A4", {"chapters": range(1, 10)}, 4),
        ("Letter", {"chapters": range(1, 15), "concepts": True}, 8),
    ],
)
def test_each_exam_takes_whole_sheets_and_every_page_is_identified(browser, paper, options, pages):
    with browser.new_page() as page:
        page.set_content(files(**options)[0])
        with pdfium.PdfDocument(page.pdf(format=paper)) as pdf:
            texts = [printed.get_textpage().get_text_bounded() for printed in pdf]
    assert len(texts) == 2 * pages
    for index, text in enumerate(texts):
        assert f"Variante {index // pages + 1} " in text
        assert "Nombre y apellidos" in text


def test_a_page_of_the_longest_questions_still_fits(browser):
    exams = [files(variants=1, seed=seed, concepts=True)[0] for seed in range(12)]
    with browser.new_page() as page:
        page.set_content(exams[0])
        room = page.locator("ol").first.bounding_box()["height"]
        tallest = page.evaluate(
            """items => {
              const list = Object.assign(document.querySelector("ol"), {innerHTML: items});
              list.style.display = "block";
              return Math.max(...[...list.children].map(item => item.offsetHeight));
            }""",
            "".join(str(item) for exam in exams for item in items(exam)),
        )
    assert PER_PAGE * (tallest + 8) < room
