"""Guarda un documento en el formato que diga la extensión, sin pisar lo que no sea otro igual."""

import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from ..saving import check_destination, write_atomically
from ..text import strip_accents
from .blocks import SIGNATURE, Document
from .markup import as_latex, as_markdown, as_page
from .sheets import as_csv, as_xlsx

_MARKUP = {".html": as_page, ".htm": as_page, ".tex": as_latex, ".md": as_markdown}
#: Estos se editan. Acaban en un comentario con la huella de su texto, para saber si ha cambiado.
_SEALS = {".tex": "% course-lib {:08x}\n", ".md": "\n[//]: # (course-lib {:08x})\n"}
#: Las propiedades de un libro que nadie ha vuelto a guardar: el mismo autor y la misma fecha.
_UNEDITED = re.compile(
    SIGNATURE.encode()
    + rb"</cp:lastModifiedBy><dcterms:created([^<]*)</dcterms:created><dcterms:modified\1<"
)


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
    text = _MARKUP[suffix](document)
    return {path: text + _seal(text, suffix)}


def check_destinations(files: Mapping[Path, str | bytes], inputs: Sequence[Path] = ()) -> None:
    """Ninguno puede ser un archivo de entrada, ni unos datos o un texto de quien lo pide."""
    for path, source in product(files, [None, *inputs]):
        check_destination(path, source=source)
    for path, content in files.items():
        if path.is_file() and path.stat().st_size and not _is_replaceable(path, content):
            raise ValueError(
                f"«{path}» ya existe, y no lo ha escrito course-lib o se ha editado después. Elige "
                "otro nombre, o bórralo."
            )


def save(files: Mapping[Path, str | bytes], inputs: Sequence[Path]) -> list[Path]:
    """Escribe los archivos, si se pueden escribir todos."""
    check_destinations(files, inputs)
    for path, content in files.items():
        write_atomically(path, content)
    return list(files)


def _slug(name: str) -> str:
    """Un trozo de nombre de archivo que vale en cualquier sistema. El final nunca se corta.

    >>> _slug("matriz-2-../Árbol nº 1")
    'matriz-2-arbol-n-1'
    """
    slug = "-".join(re.findall(r"[a-z0-9_]+", strip_accents(name).lower()))
    return slug if len(slug) <= 120 else f"{slug[:80]}-{slug[-39:]}"


def _seal(text: str, suffix: str) -> str:
    return _SEALS.get(suffix, "").format(zlib.crc32(text.encode("utf-8", "replace")))


def _is_replaceable(path: Path, content: str | bytes) -> bool:
    """Un libro o un texto deben estar sin editar; una figura, firmada, y un CSV, ser igual.

    De un CSV solo cuentan las columnas. Una página se pide por su nombre, y se sustituye.
    """
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return zipfile.is_zipfile(path) and bool(_UNEDITED.search(_properties(path)))
    if isinstance(content, bytes):
        return SIGNATURE.encode() in path.read_bytes()
    if suffix not in (".csv", *_SEALS):
        return True
    with path.open(encoding="utf-8", errors="replace") as file:
        if suffix == ".csv":
            header = content.partition("\n")[0]
            return re.findall(r"\w+", file.readline(1000)) == re.findall(r"\w+", header)
        text = file.read()
    return text.endswith(_seal(text[: -len(_seal("", suffix))], suffix))


def _properties(book: Path) -> bytes:
    with zipfile.ZipFile(book) as parts:
        return b"".join(parts.read(name) for name in parts.namelist() if name.endswith("core.xml"))
