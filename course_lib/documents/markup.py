"""Un documento como texto, HTML, Markdown o LaTeX.

Cada formato es una plantilla y una función que protege todo texto que se escribe en ella. En HTML,
los gráficos van en SVG, y no en Matplotlib, para que la página salga idéntica en cualquier
máquina, siga el tema claro u oscuro y ocupe lo mismo con cien filas que con un millón.
"""

import math
import re
import textwrap
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2

from ..display import html_block
from ..text import printable
from .blocks import SIDE, Document, Forest, Table

# Los signos que Markdown, o un dialecto suyo, podría leer como formato, enlace o fórmula. Un
# corchete solo forma un enlace con el signo que le sigue: escapado este, un intervalo queda limpio.
_MARKDOWN = re.compile(r"[\\`*_<>|$&~#@^{}]|(?<=\])[(\[:]|:(?=//)|(?<=www)\.")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    # Entre llaves, ni forman ligaduras, ni son opciones de «\\», ni los atrapa babel.
    | {character: f"{{{character}}}" for character in "[]*-`'"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "\u00a0": "~",
        "−": "$-$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "∞": r"$\infty$",
    }
)


def as_page(document: Document) -> str:
    """Una página que no depende de ningún otro archivo."""
    return _rendered("page.html", str, doc=document, page=True)


def as_fragment(document: Document) -> str:
    """El HTML para un cuaderno."""
    return html_block(_rendered("document.html", str, doc=document, page=False))


def as_markdown(document: Document) -> str:
    return _rendered("document.md", _markdown, doc=document)


def as_latex(document: Document) -> str:
    """Un documento entero, del que se puede copiar cualquier tabla."""
    body = _rendered("document.tex", _latex, doc=document)
    return _rendered("preamble.tex", str, rare=sorted({ord(c) for c in body if c > "ÿ"})) + body


def as_text(document: Document) -> str:
    """Para un terminal, sin colores ni marcas: lo que se imprime es lo que hay."""
    parts = ["\n".join(map(_wrapped, [document.title, *document.subtitle]))]
    parts.append("\n".join(_wrapped(str(finding), "• ") for finding in document.findings))
    for section in (section for section in document.sections if section.written):
        title = printable(section.title)
        parts.append(f"{title}\n{'─' * len(title)}")
        parts += [_wrapped(b) if isinstance(b, str) else _tabulated(b) for b in section.written]
    return "\n\n".join(parts).replace("\u00a0", " ")


def _wrapped(text: str, bullet: str = "", width: int = 88) -> str:
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    )


def _tabulated(table: Table) -> str:
    from tabulate import tabulate  # Solo aquí: tarda en cargarse, y una página no lo necesita.

    if table.folded:
        return _wrapped(f"{table.caption}: en el HTML.")
    header = [_wrapped(name, width=12 if i else 20) for i, name in enumerate(table.header)]
    rows = [[printable(text) for text in line] for line in table.lines()]
    grid = tabulate(rows, header, colalign=table.alignments, disable_numparse=True)
    return "\n".join([_wrapped(table.caption), *(f"  {x}".rstrip() for x in grid.split("\n"))])


def _markdown(text: str) -> str:
    """Al principio de un párrafo, además, «1. » o «- » abrirían una lista."""
    return re.sub(r"^(\d*)([-+.)])(?=[ -]|$)", r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text).lstrip())


def _latex(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_LATEX)


def _rendered(template: str, escape: Callable[[str], str], **context: Any) -> str:
    return _templates(escape).get_template(template).render(context)


@cache
def _templates(escape: Callable[[str], str]) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("course_lib.documents"),
        autoescape=jinja2.select_autoescape(["html"]),
        finalize=lambda value: escape(printable(value)) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.tests["table"] = lambda block: isinstance(block, Table)
    templates.tests["forest"] = lambda block: isinstance(block, Forest)
    templates.tests["finite"] = math.isfinite
    templates.filters["character"] = chr
    templates.filters["across"] = lambda x: round(SIDE * x)
    templates.filters["down"] = lambda y: round(SIDE * (1 - y))
    templates.globals["side"] = SIDE
    return templates
