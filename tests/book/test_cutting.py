"""Un curso recortado, construido con la configuración real."""

import pytest

from tests.book.samples import build_book, markdown, save, start_book
from tests.site.pages import read_page

TOC = """format: jb-book
root: book/index
parts:
  - caption: Primera
    numbered: 1
    chapters:
      - file: book/02_dos
      - file: book/04_cuatro
  - caption: Apéndices
    chapters:
      - file: book/apendices/glosario
"""
INDEX = """# Libro

**[Empezar por el capítulo 1](01_uno.ipynb)**

## Fuera

1. [Uno](01_uno.ipynb)

## Dentro

2. [Dos](02_dos.ipynb)
3. [Tres](03_tres.ipynb)
4. [Cuatro](04_cuatro.ipynb)
"""
LINKS = "Mira el [capítulo 3](03_tres.ipynb#resumen) y el [capítulo 4](04_cuatro.ipynb)."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recortado")
    texts = {"_toc.yml": TOC, "book/index.md": INDEX, "book/apendices/glosario.md": "# Glosario"}
    start_book(folder, texts | {"_build/html/book/03_tres.html": "De antes"})
    for name in ("01_uno", "02_dos", "03_tres", "04_cuatro"):
        save(folder / "book" / f"{name}.ipynb", markdown(f"# {name[3:]}\n\n{LINKS}\n\n## Resumen"))
    return build_book(folder)


def test_chapters_keep_their_numbers(site):
    page = read_page(site, "book/04_cuatro")
    assert page.select_one("article h1 .section-number").text.strip() == "4"
    sidebar = [link.text for link in page.select(".bd-docs-nav .toctree-l1 > a")]
    assert sidebar == ["2. dos", "4. cuatro", "Glosario"]
    assert page.select_one(".prev-next-title").text == "2. dos"


def test_a_link_to_a_missing_chapter_is_only_text(site):
    sentence = read_page(site, "book/02_dos").select_one("article p")
    assert sentence.text == "Mira el capítulo 3 y el capítulo 4."
    assert [link["href"] for link in sentence.select("a")] == ["04_cuatro.html"]


def test_the_landing_page_offers_only_what_is_there(site):
    landing = read_page(site, "book/index").select_one("article")
    assert [(item["value"], item.text) for item in landing.select("ol > li")] == [
        ("2", "Dos"),
        ("4", "Cuatro"),
    ]
    assert "Fuera" not in read_page(site, "book/index").body.text
    start = landing.select_one("strong > a")
    assert (start.text, start["href"]) == ("Empezar por el capítulo 2", "02_dos.html")


def test_nothing_published_leads_to_a_missing_chapter(site):
    assert not list(site.rglob("03_tres*"))
    published = [*site.rglob("*.ipynb"), *site.glob("book/*.html")]
    assert [path.name for path in published if "03_tres" in path.read_text("utf-8")] == []
