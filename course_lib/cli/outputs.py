"""Escribe los archivos de una orden docente, sin perder la clave o las notas que hubiera."""

from collections.abc import Mapping
from pathlib import Path

from ..documents.formats import check_destinations
from ..saving import keep_previous, write_atomically


def write_keeping(files: Mapping[Path, str], kept: Path) -> None:
    """``kept`` se escribe el primero y, si ya existía con otro contenido, queda una copia."""
    check_destinations(files)
    if copy := keep_previous(kept, files[kept]):
        print(f"Lo que había en {kept} queda en {copy}")
    for path in sorted(files, key=lambda path: path != kept):
        write_atomically(path, files[path])
        print(f"Escrito: {path}")
