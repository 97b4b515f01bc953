"""El PDF del libro entero."""

import ctypes
import re
import unicodedata

import pypdfium2 as pdfium
import pytest

from book._tools import notebooks
from book._tools.pdf import write_pdf

CHAPTERS = [notebooks.read(path) for path in notebooks.chapters()]
NUMBERS = [int(path.name[:2]) for path in notebooks.chapters()]


def squeeze(text):
    """El texto sin espacios ni ligaduras, que dependen de la composición."""
    return re.sub(r"[\s\ufffe\x02-]", "", unicodedata.normalize("NFKC", text))


@pytest.fixture(scope="module")
def pdf(browser, site_dir, tmp_path_factory):
    path = tmp_path_factory.mktemp("pdf") / "mi libro ñ.pdf"
    count = write_pdf(browser, site_dir, path)
    with pdfium.PdfDocument(path) as document:
        assert len(document) == count
        yield document


@pytest.fixture(scope="module")
def texts(pdf):
    """El texto de cada página, sin el pie y sin lo que se sale por la derecha."""
    return [squeeze(page.get_textpage().get_text_bounded(bottom=55, right=545)) for page in pdf]


@pytest.fixture(scope="module")
def starts(pdf):
    """Los marcadores de primer nivel: su título y el índice de su página."""
    marks = [mark for mark in pdf.get_toc() if mark.level == 0]
    return [(squeeze(mark.get_title()), mark.get_dest().get_index()) for mark in marks]


def test_the_cover_has_the_title_and_the_contents_follow(texts):
    assert texts[0].startswith("Evaluacióndeclasificadores")
    assert texts[1].startswith("Índice")


def test_every_page_but_the_cover_is_numbered(pdf):
    corners = [page.get_textpage().get_text_bounded(left=500, top=55).strip() for page in pdf]
    assert corners == ["", *map(str, range(2, len(pdf) + 1))]


def test_bookmarks_and_contents_give_the_page_of_each_chapter(texts, starts):
    assert len(starts) == 1 + len(notebooks.contents())
    contents = "".join(texts[1 : starts[1][1]])
    assert f"Evaluacióndeclasificadores{starts[1][1] + 1}" in contents
    assert texts[starts[1][1]].startswith("Evaluacióndeclasificadores")
    for place, (number, chapter) in enumerate(zip(NUMBERS, CHAPTERS, strict=True), start=2):
        title = squeeze(chapter.cells[0].source.splitlines()[0].removeprefix("# "))
        bookmark, index = starts[place]
        assert bookmark.endswith(title)
        assert title in texts[index]
        assert f"{number}{title}{index + 1}" in contents


def test_formulas_are_rendered(texts):
    raw = re.compile(r"\\(frac|text|sum|mathrm)\b|\$\$|\\\(")
    assert [number for number, text in enumerate(texts, start=1) if raw.search(text)] == []


def test_every_line_of_visible_code_and_of_the_solutions_is_whole(texts):
    whole = "".join(texts)
    lines = [
        line
        for chapter in CHAPTERS
        for cell in notebooks.code_cells(chapter)
        if "solution" in notebooks.tags(cell) or not notebooks.tags(cell) & notebooks.HIDING_TAGS
        for line in cell.source.splitlines()
        if "exercise" not in notebooks.tags(cell) or line.startswith("def ")
    ]
    assert lines.count("# Solución") >= 4 * len(CHAPTERS)
    assert [line for line in lines if squeeze(line) not in whole] == []


def test_each_explorer_shares_its_page_with_its_question(texts):
    shown = [
        output.data["text/plain"]
        for chapter in CHAPTERS
        for cell in notebooks.code_cells(chapter)
        for output in cell.outputs
        if output.get("data", {}).get("text/plain", "").startswith("Explorador: ")
    ]
    assert shown
    for title in (squeeze(text.splitlines()[0].removeprefix("Explorador: ")) for text in shown):
        assert any(title in text and "PRUÉBALO" in text for text in texts), title


def test_nothing_asks_the_reader_to_touch_the_page(texts, starts):
    chapters = "".join(texts[starts[1][1] : starts[2 + len(CHAPTERS)][1]])
    phrases = ["Toca uno", "Prueba a bajar", "propia página", "este navegador", "ese navegador"]
    phrases += ["Reiniciar", "Descargar", "Mostrar código", "Mostrar solución", "imagen fija"]
    assert [phrase for phrase in phrases if squeeze(phrase) in chapters] == []


def links(pdf):
    for page in pdf:
        position, link = ctypes.c_int(0), pdfium.raw.FPDF_LINK()
        while pdfium.raw.FPDFLink_Enumerate(page, position, link):
            address = ctypes.create_string_buffer(2000)
            action = pdfium.raw.FPDFLink_GetAction(link)
            pdfium.raw.FPDFAction_GetURIPath(pdf, action, address, len(address))
            yield address.value.decode(), bool(pdfium.raw.FPDFLink_GetDest(pdf, link))


def test_links_jump_inside_the_book_or_go_to_the_web(pdf):
    found = list(links(pdf))
    assert sum(inside for _, inside in found) > 10 * len(CHAPTERS)
    outside = {address for address, inside in found if not inside}
    assert {a for a in outside if not re.match(r"https?://(?!localhost|127\.)", a)} == set()
