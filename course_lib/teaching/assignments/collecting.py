"""Reúne por estudiante los archivos de una carpeta o de un ZIP, sin extraer ni ejecutar nada."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath

from ...display import quote
from ...files.cells import clean

MAX_FILES = 10_000
MAX_FILE_BYTES = 20_000_000
MAX_TOTAL_BYTES = 1_000_000_000

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".jsonl")
_MOODLE = re.compile(r"(?:.*/)?([^/]+)_(\d+)_assignsubmission_(?:file|onlinetext)[_/]*(.*)", re.S)


@dataclass(frozen=True)
class Upload:
    """Un archivo entregado. ``read`` da sus bytes, o un ``ValueError`` con el motivo."""

    name: str
    size: int
    read: Callable[[], bytes]

    @property
    def is_table(self) -> bool:
        return self.name.lower().endswith(TABLE_SUFFIXES)


@dataclass(frozen=True)
class Student:
    """``number`` es el identificador de participante que da Moodle, si lo hay."""

    name: str
    number: str
    uploads: list[Upload] = field(default_factory=list)


@contextmanager
def open_students(source: Path) -> Iterator[list[Student]]:
    """Los estudiantes, cuyos archivos pueden leerse mientras dure el bloque."""
    if source.is_dir():
        yield _by_student(_folder(source))
        return
    try:
        archive = zipfile.ZipFile(source)
    except FileNotFoundError:
        raise ValueError(f"No existe {quote(source)}. Revisa el nombre y la carpeta.") from None
    except (OSError, zipfile.BadZipFile, UnicodeError):
        raise ValueError(
            f"{quote(source)} no es una carpeta ni un ZIP que se pueda leer."
        ) from None
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        yield _by_student(
            Upload(m.filename.replace("\\", "/"), m.file_size, partial(_member, archive, m))
            for m in members
        )


def _folder(folder: Path) -> Iterator[Upload]:
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            yield Upload(
                path.relative_to(folder).as_posix(), path.lstat().st_size, partial(_file, path)
            )


def _file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise ValueError("Es un enlace, y no un archivo.")
    return path.read_bytes()


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if re.search(r"^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)", member.filename):
        raise ValueError("Su ruta sale de la carpeta de las entregas.")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _by_student(found: Iterator[Upload]) -> list[Student]:
    uploads = []
    for count, upload in enumerate(found, start=1):
        if count > MAX_FILES:
            raise ValueError(f"Hay más de {MAX_FILES} archivos, que es el límite.")
        if not re.search(r"(^|/)(\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", upload.name):
            uploads.append(upload)
    if not uploads:
        raise ValueError("No hay ninguna entrega en esa carpeta o ese ZIP.")
    if sum(u.size for u in uploads if u.is_table and u.size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
        raise ValueError(
            f"Las tablas entregadas pasan del límite de {MAX_TOTAL_BYTES // 10**6} MB."
        )
    paths = [PurePosixPath(upload.name.lstrip("/")) for upload in uploads]
    levels = zip(*(path.parts[:-1] for path in paths), strict=False)
    outer = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    students: dict[tuple[str, str], Student] = {}
    for upload, path in zip(uploads, paths, strict=True):
        first, *rest = [part for part in path.parts[outer:] if part != ".."] or [upload.name]
        name, number, file = (
            first if rest else PurePosixPath(first).stem,
            "",
            "/".join(rest) or first,
        )
        if moodle := _MOODLE.fullmatch(upload.name):
            name, number, file = moodle.groups()
        student = students.setdefault((clean(name), number), Student(clean(name), number))
        student.uploads.append(Upload(file, upload.size, upload.read))
    return [students[who] for who in sorted(students)]
