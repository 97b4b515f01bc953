"""De un archivo, quizá comprimido, a un texto en UTF-8 o una tabla que respeta los límites."""

import io
import os
import re
import zipfile
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from ..display import quote
from . import formats, limits
from .formats import SAVE_AGAIN

File = str | os.PathLike[str] | IO[bytes] | IO[str]

_COMPRESSORS = {b"\x1f\x8b\x08": "gzip", b"BZh9": "bz2", b"\xfd7zXZ": "lzma"}
_ZIP, _PARQUET = b"PK\x03\x04", b"PAR1"
_LONE_CR = re.compile(rb"\r(?!\n|\Z)")
_NOT_READ = {
    (b"\xd0\xcf\x11\xe0",): "es un XLS antiguo o tiene contraseña",
    (b"$FL2", b"$FL3"): "está en el formato de SPSS",
    (b"RDX2", b"RDX3", b"X\n\0\0\0"): "está en un formato de R",
    (b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95"): "está en un formato de Python",
}


@dataclass(frozen=True)
class Text:
    """Un texto en UTF-8. ``path`` es un archivo que lo contiene tal cual, si lo hay."""

    content: bytes
    path: Path | None = None
    sheet: str | None = None


def path_of(file: File) -> Path | None:
    """La ruta del archivo; uno abierto puede no tenerla."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike):
        return None
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path falla con «~$libro.xlsx»)


def open_file(file: File, sheet: str | None, max_bytes: int) -> list[Text] | pd.DataFrame:
    """Las hojas visibles de un libro, el texto de un CSV o la tabla de un formato con tipos."""
    content, path = _content(file, max_bytes)
    for signatures, problem in _NOT_READ.items():
        if content.startswith(signatures):
            raise ValueError(f"El archivo {problem}. {SAVE_AGAIN}")
    if content.startswith(_ZIP):
        sheets = formats.sheets(content, sheet, min(max_bytes, limits.MAX_UNPACKED_BYTES))
        return [Text(text, sheet=name) for name, text in sheets.items()]
    if sheet is not None:
        raise ValueError("El archivo no es un XLSX y no tiene hojas: quita --hoja (sheet=).")
    if content.startswith(_PARQUET) and content.endswith(_PARQUET):
        return formats.parquet(content, max_bytes)
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    content = decoded.markup
    if decoded.original_encoding != "utf-8":
        content, path = (decoded.unicode_markup or "").encode(), None
    if _LONE_CR.search(content, 0, 2**18):  # con ellos, pandas cuenta mal las líneas que salta
        content, path = _LONE_CR.sub(b"\n", content), None
    if (nul := content.find(b"\0")) >= 0:
        line = content.count(b"\n", 0, nul) + 1
        raise ValueError(
            f"El archivo no es texto en UTF-8, Windows-1252 ni UTF-16 con BOM: en la línea {line} "
            f"hay un carácter nulo. {SAVE_AGAIN}"
        )
    if formats.JSON.match(content):
        return formats.json_records(content)
    return [Text(table) if (table := formats.weka(content)) else Text(content, path)]


def _content(file: File, max_bytes: int) -> tuple[bytes, Path | None]:
    """Los bytes, ya descomprimidos, y la ruta en que se pueden volver a leer."""
    path = path_of(file)
    name = quote(path) if path else "el archivo"
    try:
        with _opened(file) as opened:
            stream = _unpacked(opened)
            _check_size(stream, max_bytes)
            stream.seek(0)
            content = stream.read()
    except FileNotFoundError:
        raise ValueError(f"No existe el archivo {name}. Revisa el nombre y la carpeta.") from None
    except OSError as error:
        raise ValueError(
            f"No se puede leer {name}. Revisa sus permisos y ciérralo si otro programa lo usa."
        ) from error
    if not content:
        raise ValueError("El archivo está vacío. Vuelve a exportar la tabla.")
    return content, path.absolute() if path and isinstance(stream, io.BufferedReader) else None


def _opened(file: File) -> IO[bytes]:
    """El archivo como bytes que se pueden recorrer dos veces."""
    if isinstance(file, str | os.PathLike):
        path = path_of(file) or Path()
        if path.is_dir():
            raise ValueError(f"{quote(path)} es una carpeta: indica un archivo.")
        return path.open("rb") if path.is_file() else io.BytesIO(path.read_bytes())
    if not hasattr(file, "read"):
        raise ValueError(
            f"Hace falta la ruta de un archivo o un archivo abierto, no un {type(file).__name__}. "
            "Si ya tienes las columnas, pásalas directamente a cl.report."
        )
    try:
        content = file.read()
        return io.BytesIO(content.encode() if isinstance(content, str) else content)
    except UnicodeError:
        raise ValueError(
            'El archivo se abrió con una codificación que no es la suya. Ábrelo en modo "rb".'
        ) from None


def _unpacked(stream: IO[bytes]) -> IO[bytes]:
    start = stream.read(8)
    stream.seek(0)
    for signature, module in _COMPRESSORS.items():
        if start.startswith(signature):
            return import_module(module).open(stream)  # type: ignore[no-any-return]
    if start.startswith(_ZIP):
        with formats.damaged("un XLSX"):
            archive = zipfile.ZipFile(stream)
            names = [n for n in archive.namelist() if not n.startswith("__MACOSX") and n[-1] != "/"]
            if len(names) == 1:
                return archive.open(names[0])
        stream.seek(0)
    return stream


def _check_size(stream: IO[bytes], max_bytes: int) -> None:
    """Cuenta bytes y líneas sin guardarlos, para rechazar pronto lo que no cabría."""
    size, ends = 0, np.zeros(2, dtype=np.int64)
    while True:
        with formats.damaged("un archivo comprimido"):
            block = np.frombuffer(stream.read(2**20), dtype=np.uint8)
        if not len(block):
            return
        size += len(block)
        limits.check_bytes(size, max_bytes)
        ends += [np.count_nonzero(block == end) for end in b"\n\r"]
        limits.check_rows(int(ends.max()) - limits.HEADER_ROWS)
