"""Reconoce recuadros, ejercicios y soluciones por su forma, y retoca el HTML de cada página."""

import re
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

from .exercises import add_forms
from .formulas import let_formulas_break
from .search import index_page

BOX_CLASSES = {"Idea clave": "box-idea", "Error frecuente": "box-mistake", "Pruébalo": "box-try"}
SECTION_CLASSES = {
    "Ejercicio ": "course-exercise",
    "Errores frecuentes": "course-mistakes",
    "Resumen": "course-summary",
}
PERCENT = re.compile(r"(?<=\d) %")


def box_label(quote: nodes.block_quote) -> nodes.strong | None:
    """La negrita con la que empieza una cita, si empieza por una."""
    first = next((text for text in quote.findall(nodes.Text) if text.strip()), None)
    if first is not None and isinstance(first.parent, nodes.strong):
        return first.parent
    return None


def mark_boxes(app: Sphinx, doctree: nodes.document) -> None:
    for quote in doctree.findall(nodes.block_quote):
        label = box_label(quote)
        if label is not None:
            quote["classes"] += ["box", BOX_CLASSES.get(label.astext().rstrip(".:"), "box-note")]
            label["classes"].append("box-label")


def mark_sections(app: Sphinx, doctree: nodes.document) -> None:
    for section in doctree.findall(nodes.section):
        title = section[0].astext()
        section["classes"] += [c for start, c in SECTION_CLASSES.items() if title.startswith(start)]


def name_solutions(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(nodes.container):
        if "tag_solution" in cell["classes"]:
            cell["prompt_show"] = "Mostrar solución"
            cell["prompt_hide"] = "Ocultar solución"


def trim_labels(page: BeautifulSoup) -> None:
    """Un rótulo que ocupa su propia línea no lleva punto."""
    for label in page.select("h1 > .section-number, .box:not(.box-note) .box-label"):
        label.string = label.get_text().rstrip(".: ") + " "


def keep_percent_signs(page: BeautifulSoup) -> None:
    """«95 %» no se parte al final de una línea."""
    for text in page.find_all(string=PERCENT):
        if not text.find_parent(["pre", "code", "script", "style", "svg", "textarea"]):
            text.replace_with(PERCENT.sub("\N{NO-BREAK SPACE}%", str(text)))


def demote_empty_headers(page: BeautifulSoup) -> None:
    """La esquina vacía de una tabla no es una cabecera."""
    for header in page.select("th"):
        if not header.get_text(strip=True):
            header.name = "td"
            header.attrs.pop("scope", None)


def name_controls(page: BeautifulSoup) -> None:
    # El texto visible ya nombra el desplegable, y la etiqueta de MyST-NB está en inglés.
    for summary in page.select("details.hide > summary"):
        summary.attrs.pop("aria-label", None)
    for box in page.select("input.task-list-item-checkbox"):
        box["aria-label"] = "Punto comprobado"


def mend_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if "body" in context:
        page = BeautifulSoup(context["body"], "html.parser")
        add_forms(page, name)
        index_page(app, page, name)
        trim_labels(page)
        keep_percent_signs(page)
        demote_empty_headers(page)
        let_formulas_break(page)
        name_controls(page)
        context["body"] = str(page)


def connect(app: Sphinx) -> None:
    for handler in (mark_boxes, mark_sections, name_solutions):
        app.connect("doctree-read", handler)
    app.connect("html-page-context", mend_page)
