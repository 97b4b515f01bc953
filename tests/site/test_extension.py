"""La extensión, sobre un libro mínimo construido con la configuración real."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book._ext.glossary import term_key
from book._ext.launch import binder_url
from tests.book.samples import build_book, start_book
from tests.site.pages import read_page

REPOSITORY = "https://github.com/cuenta/curso"
CHAPTER = """# Capítulo

La **Exactitud**, los **falsos positivos**, **otra cosa** y de nuevo la **exactitud**.

> **Idea clave.** Una.

> **Error frecuente.** Otra.

> Una cita con **negrita**, al 95 % y con `7 % 2`.

## Ejercicios

### Ejercicio 1.1. Uno"""
GLOSSARY = (
    "# Glosario\n\n## Otra cosa\n\n### exactitud\n\n### falso positivo (FP)\n\n### idea clave"
)
TOC = """format: jb-book
root: book/index
chapters:
  - file: book/01_uno
  - file: book/apendices/glosario
"""


def build(folder, **environment):
    return read_page(build_book(folder, **environment), "book/01_uno")


@pytest.fixture(scope="module")
def small_book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libro")
    texts = {"_toc.yml": TOC, "book/index.md": "# Libro", "book/apendices/glosario.md": GLOSSARY}
    start_book(folder, texts)
    cells = [
        new_markdown_cell(CHAPTER),
        new_code_cell("1", metadata={"tags": ["hide-input"]}),
        new_code_cell("2", metadata={"tags": ["solution", "hide-cell"]}),
    ]
    notebook = new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
    nbformat.write(notebook, folder / "book" / "01_uno.ipynb")
    return folder


@pytest.fixture(scope="module")
def chapter(small_book):
    return build(small_book)


def test_only_the_first_bold_use_of_a_term_is_linked(chapter):
    assert [(link.text, link["href"]) for link in chapter.select(".glossary-link")] == [
        ("Exactitud", "apendices/glosario.html#exactitud"),
        ("falsos positivos", "apendices/glosario.html#falso-positivo-fp"),
    ]


@pytest.mark.parametrize(
    ("written", "term"),
    [
        ("Umbrales", "umbral"),
        ("matrices de confusión", "matriz de confusión"),
        ("clases", "clase"),
        ("puntuaciones", "puntuación"),
        ("p-valor", "p valor"),
    ],
)
def test_plurals_and_capitals_are_the_same_term(written, term):
    assert term_key(written) == term_key(term)


def test_different_terms_stay_apart():
    terms = ["falso positivo", "falso negativo", "F1", "F2", "0.632", "0.632+", "P", "P′"]
    assert len(set(map(term_key, terms))) == len(terms)


def test_labelled_quotes_become_boxes(chapter):
    classes = [quote.get("class") for quote in chapter.select("blockquote")]
    assert classes == [["box", "box-idea"], ["box", "box-mistake"], None]


def test_a_percent_sign_stays_with_its_number_except_in_code(chapter):
    assert "al 95\N{NO-BREAK SPACE}% y con 7 % 2" in chapter.article.text


def test_a_solution_is_not_called_code(chapter):
    prompts = [prompt.text for prompt in chapter.select(".course-exercise summary .collapsed")]
    assert prompts == ["Mostrar código", "Mostrar solución"]


def test_no_outside_links_without_a_repository(chapter):
    assert chapter.select("a[href^='http']") == []


def test_buttons_appear_with_a_repository(small_book, chapter):
    page = build(small_book, COURSE_REPOSITORY_URL=REPOSITORY, COURSE_REPOSITORY_BRANCH="año/2")
    assert {link.text.strip(): link["href"] for link in page.select("a[href^='http']")} == {
        "Abrir en Binder": "https://mybinder.org/v2/gh/cuenta/curso/a%C3%B1o%2F2"
        "?urlpath=lab%2Ftree%2Fbook%2F01_uno.ipynb",
        "Repositorio": REPOSITORY,
    }
    glossary = read_page(small_book / "_build" / "html", "book/apendices/glosario")
    assert [link["href"] for link in glossary.select("a[href^='http']")] == [REPOSITORY]


def test_binder_takes_any_git_server():
    url = binder_url("https://git.example/a/b", "main", "c.ipynb")
    assert url.startswith("https://mybinder.org/v2/git/https%3A%2F%2Fgit.example%2Fa%2Fb/main?")
