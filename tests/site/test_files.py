"""El sitio construido, leído como archivos: páginas, enlaces y descargas."""

import json
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from tests.site.pages import CHAPTERS, DOCUMENTS, PAGES, chapter_number, read_page, short_name

read = cache(read_page)


@cache
def anchors(site_dir, name):
    return {element["id"] for element in read(site_dir, name).find_all(id=True)}


def broken_links(site_dir, name):
    here = site_dir / f"{name}.html"
    for element in read(site_dir, name).select("a[href], link[href], img[src], script[src]"):
        address = element.get("href", element.get("src"))
        url = urlsplit(address)
        if url.scheme:
            continue
        target = (here.parent / unquote(url.path)).resolve() if url.path else here
        if not target.is_file():
            yield address
        elif url.fragment:
            page = target.relative_to(site_dir).with_suffix("").as_posix()
            if unquote(url.fragment) not in anchors(site_dir, page):
                yield address


def test_a_missing_file_or_anchor_is_noticed(tmp_path):
    links = ["a.html#x", "a.html#y", "b.html", "#x", "#z"]
    html = '<p id="x">' + "".join(f'<a href="{link}"></a>' for link in links)
    (tmp_path / "a.html").write_text(html)
    assert list(broken_links(tmp_path.resolve(), "a")) == ["a.html#y", "b.html", "#z"]


@pytest.mark.parametrize("name", PAGES, ids=short_name)
def test_page_exists_and_its_links_resolve(site_dir, name):
    assert len(read(site_dir, name).select("h1")) == 1
    assert list(broken_links(site_dir, name)) == []


def test_the_site_root_leads_to_the_landing_page(site_dir):
    assert "book/index.html" in read(site_dir, "index").select_one("meta")["content"]


def test_only_chapters_are_numbered(site_dir):
    for name in CHAPTERS:
        shown = read(site_dir, name).select_one("h1 .section-number")
        assert shown.text.strip() == str(chapter_number(name))
    for name in DOCUMENTS:
        in_headings = read(site_dir, name).select("article .section-number")
        assert len(in_headings) == (name in CHAPTERS), name


def test_the_course_map_lists_every_chapter_by_its_title(site_dir):
    links = read(site_dir, "book/index").select("#mapa-del-curso li a")
    titles = [read(site_dir, name).title.text.split(" — ")[0] for name in CHAPTERS]
    assert [link["href"] for link in links] == [f"{short_name(name)}.html" for name in CHAPTERS]
    assert [
        f"{n}. {link.text}" for n, link in zip(map(chapter_number, CHAPTERS), links, strict=True)
    ] == titles


@pytest.mark.parametrize("name", CHAPTERS, ids=short_name)
def test_chapter_has_its_boxes_and_glossary_links(site_dir, name):
    page = read(site_dir, name)
    assert page.select(".course-mistakes > section")
    assert page.select("a.glossary-link") or chapter_number(name) == 14  # no define términos
    solutions = page.select(".course-exercise .tag_solution details:not([open]) .collapsed")
    assert len(solutions) == len(page.select(".tag_solution")) >= 4
    assert {solution.text for solution in solutions} == {"Mostrar solución"}


@pytest.mark.parametrize("name", CHAPTERS, ids=short_name)
def test_chapter_offers_its_notebook_without_solutions(site_dir, name):
    path = site_dir / "book" / read(site_dir, name).select_one("a[download]")["href"]
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    tags = {tag for cell in cells for tag in cell["metadata"].get("tags", [])}
    assert path.stem == short_name(name)
    assert "exercise" in tags
    assert "solution" not in tags


def test_the_landing_page_offers_every_notebook(site_dir):
    link = read(site_dir, "book/index").select_one("article a[download]")
    with zipfile.ZipFile(site_dir / "book" / link["href"]) as archive:
        notebooks = sorted(short_name(n) for n in archive.namelist() if n.endswith(".ipynb"))
        others = {short_name(n).rpartition(".")[2] for n in archive.namelist()}
    assert notebooks == [f"{short_name(name)}.ipynb" for name in [*CHAPTERS, "mi_informe"]]
    assert {"whl", "txt", "csv"} <= others
