"""El índice del buscador: cada párrafo, título, fila o celda de código, con su ancla.

El de Sphinx solo conoce páginas enteras y no indexa los números, como 0.632.
"""

import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from docutils.utils.math.tex2unichar import mathalpha, mathbin, mathrel
from sphinx.application import Sphinx
from sphinx.search.es import SearchSpanish

from course_lib.text import fold

INDEX_FILE = "passages.js"
PASSAGES = "h1, h2, h3, h4, dt, p, li:not(:has(p)), tr, pre"
# Lo plegado revela soluciones, y las salidas interactivas y los formularios no son texto del libro.
LEFT_OUT = "details, form, tr, .course-widget, .toctree-wrapper, .text_html, .stream, .text_plain"
SYMBOLS = mathalpha | mathbin | mathrel


def readable(tex: str) -> str:
    r"""Una fórmula sencilla como texto; cualquier otra, como «[fórmula]».

    >>> readable(r"\(\beta = 0.5\)"), readable(r"\(\frac{1}{n}\)")
    ('β = 0.5', '[fórmula]')
    """
    text = re.sub(r"\\(?:text|mathrm)\{([^{}]*)\}", r"\1", tex.strip()[2:-2]).replace(r"\,", " ")
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: SYMBOLS.get(command[1], command[0]), text)
    return "[fórmula]" if re.search(r"[\\^]", text) else re.sub(r"[_{}]", "", text)


def index_page(app: Sphinx, page: BeautifulSoup, docname: str) -> None:
    """Pone un ancla a cada pasaje y los guarda hasta el final, por si solo se rehace una página."""
    left_out = {id(inner) for outer in page.select(LEFT_OUT) for inner in outer.find_all(True)}
    anchors = (f"pasaje-{n}" for n in itertools.count(1))
    sections: list[dict[str, Any]] = []
    for element in page.select(PASSAGES):
        text = " ".join("".join(_texts(element)).split())
        if id(element) in left_out or not text or element.find_parent(class_="autosummary"):
            continue
        if element.name == "dt":  # una firma de la referencia
            sections.append({"title": text.partition("(")[0], "passages": []})
        elif element.name.startswith("h") or not sections:
            sections.append({"title": text, "passages": []})
        anchor = element.attrs.setdefault("id", next(anchors))
        sections[-1]["passages"].append([anchor, _kind(element), text])
    saved = _saved(app, docname)
    saved.parent.mkdir(parents=True, exist_ok=True)
    saved.write_text(json.dumps({"url": f"{docname}.html", "sections": sections}), "utf-8")


def _texts(element: Tag) -> Iterator[str]:
    for child in element.children:
        if isinstance(child, NavigableString):
            yield str(child)
        elif isinstance(child, Tag) and "math" in child.get_attribute_list("class"):
            yield readable(child.get_text())
        elif isinstance(child, Tag) and "headerlink" not in child.get_attribute_list("class"):
            yield from _texts(child)
            yield " · " if child.name in {"td", "th"} and child.find_next_sibling() else ""


def _kind(element: Tag) -> str:
    if element.name == "pre" or element.find_parent(id="referencia-de-course-lib"):
        return "code"
    return "title" if element.name.startswith("h") else "prose"


def _saved(app: Sphinx, docname: str) -> Path:
    return app.doctreedir / "pasajes" / f"{docname}.json"


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        pages = [json.loads(_saved(app, name).read_bytes()) for name in sorted(app.env.found_docs)]
        index = {"pages": pages, "stopwords": sorted(set(map(fold, SearchSpanish.stopwords)))}
        script = f"const COURSE_PASSAGES = {json.dumps(index, ensure_ascii=False)};\n"
        (app.outdir / "_static" / INDEX_FILE).write_text(script, encoding="utf-8")


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]
    app.config.html_additional_pages["search"] = "course-search.html"


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("build-finished", write_index)
