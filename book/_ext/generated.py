"""Sustituye las marcas ``<!-- generado: nombre -->`` de las páginas por su contenido."""

import inspect
import re
from collections.abc import Callable

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from book._tools import notebooks
from course_lib import datasets
from course_lib.datasets import Dataset

from .cutting import number
from .downloads import download_links
from .launch import own_report_link
from .reference import reference

MARK = re.compile(r"^<!-- generado: (.+) -->$", re.MULTILINE)


def loaders() -> list[Callable[[], Dataset]]:
    functions = filter(inspect.isfunction, (getattr(datasets, name) for name in datasets.__all__))
    return [load for load in functions if inspect.signature(load).return_annotation is Dataset]


def chapter_links(loader: str) -> list[str]:
    """Los capítulos cuyo código carga el conjunto."""
    return [
        f"[{number(path.name)}](../{path.name})"
        for path in notebooks.chapters()
        if any(f".{loader}(" in cell.source for cell in notebooks.code_cells(notebooks.read(path)))
    ]


def dataset_card(load: Callable[[], Dataset]) -> str:
    data = load()
    description, _, _ = (inspect.getdoc(load) or "").partition(">>>")
    sizes = data.y.value_counts().sort_index()
    facts = {
        "Se carga con": f"[`cl.datasets.{load.__name__}()`](#course_lib.datasets.{load.__name__})",
        "Tamaño": f"{len(data.y)} filas y {data.X.shape[1]} columnas en `X`",
        "Clases": ", ".join(f"{label} ({size} filas)" for label, size in sizes.items()),
        "Capítulos": ", ".join(chapter_links(load.__name__)),
        "Origen": data.credit,
    }
    lines = [f"- **{name}:** {value}" for name, value in facts.items() if value]
    return "\n".join([f"## {data.name}\n", description, *lines])


def catalog() -> str:
    """La ficha de cada conjunto de ``cl.datasets``."""
    return "\n\n".join(map(dataset_card, loaders()))


GENERATORS: dict[str, Callable[[], str]] = {
    "datos": catalog,
    "descargas": download_links,
    "informe": own_report_link,
    "referencia": reference,
}


def generate(mark: re.Match[str]) -> str:
    if mark[1] not in GENERATORS:
        raise ExtensionError(f"No existe la marca «{mark[1]}». Usa una de {sorted(GENERATORS)}.")
    return GENERATORS[mark[1]]()


def fill_marks(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0], found = MARK.subn(generate, source[0])
    if found:
        app.env.note_reread()  # el contenido cambia con course_lib, aunque la página no cambie


def connect(app: Sphinx) -> None:
    app.connect("source-read", fill_marks)
