"""Guarda un documento en el formato que diga la extensión, sin pisar lo que no sea otro igual."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from ..saving import check_destination, write_atomically
from ..text import strip_accents
from .blocks import Document
from .markup import as_latex, as_markdown, as_page
from .sheets import as_csv, as_xlsx

_MARKUP = {".html": as_page, ".htm": as_page, ".tex": as_latex, ".md": as_markdown}
_INDEX = "xl/workbook.xml"


def unknown_format(path: Path) -> str | None:
    if path.suffix.lower() in (*_MARKUP, ".csv", ".xlsx", ".pdf", ".png"):
        return None
    return (
        f"No se sabe en qué formato escribir «{path}». Termina su nombre en .html, .tex, .md, "
        ".csv o .xlsx o, para guardar las figuras, en .pdf o .png."
    )


def contents(document: Document, numbers: pd.DataFrame, path: Path) -> Mapping[Path, str | bytes]:
    """Lo que hay que escribir en ``path`` o, si son las figuras, en un archivo por cada una."""
    if problem := unknown_format(path):
        raise ValueError(problem)
    match suffix := path.suffix.lower():
        case ".pdf" | ".png":
            from .figures import figure_files  # Solo aquí: carga Matplotlib.

            files = figure_files(document, suffix[1:])
            return {path.with_stem(f"{path.stem}-{_slug(name)}"): x for name, x in files.items()}
        case ".csv":
            return {path: as_csv(numbers, document.decimal)}
        case ".xlsx":
            return {path: as_xlsx(document, numbers)}
    return {path: _MARKUP[suffix](document)}


def save(files: Mapping[Path, str | bytes], inputs: Sequence[Path]) -> list[Path]:
    """Escribe los archivos, que no pueden ser ninguno de los de entrada."""
    for path, source in product(files, [None, *inputs]):
        check_destination(path, source=source)
    for path, content in files.items():
        # Con estas extensiones, un descuido podría borrar unos datos o una tesis.
        is_risky = path.suffix.lower() in (".csv", ".xlsx", ".tex", ".md") and path.is_file()
        if is_risky and not _is_earlier_export(path, content):
            raise ValueError(f"«{path}» ya existe y no es un informe. Elige otro nombre.")
        write_atomically(path, content)
    return list(files)


def _slug(name: str) -> str:
    """Un trozo de nombre de archivo que vale en cualquier sistema. El final nunca se corta.

    >>> _slug("matriz-2-../Árbol nº 1")
    'matriz-2-arbol-n-1'
    """
    slug = "-".join(re.findall(r"[a-z0-9_]+", strip_accents(name).lower()))
    return slug if len(slug) <= 120 else f"{slug[:80]}-{slug[-39:]}"


def _is_earlier_export(path: Path, content: str | bytes) -> bool:
    """Un texto empieza igual, y un libro tiene las mismas hojas."""
    if isinstance(content, bytes):
        return zipfile.is_zipfile(path) and _sheets(path) == _sheets(io.BytesIO(content))
    with path.open(encoding="utf-8", errors="replace") as file:
        first = file.readline(200)
    return re.findall(r"\w+", first) == re.findall(r"\w+", content.partition("\n")[0])


def _sheets(book: Path | io.BytesIO) -> list[bytes]:
    with zipfile.ZipFile(book) as parts:
        index = parts.read(_INDEX) if _INDEX in parts.namelist() else b""
    return re.findall(rb'<sheet name="([^"]*)"', index)
