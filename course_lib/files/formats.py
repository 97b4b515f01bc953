"""Lo que no es un CSV: XLSX y la salida de Weka dan un texto; Parquet y JSON, una tabla."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

from ..display import named, quote
from ..progress import with_progress
from . import limits
from .names import TRUTH, is_truth, meaning, name_key

SAVE_AGAIN = "Vuelve a guardarlo como «CSV UTF-8» o como XLSX."
JSON = re.compile(rb'\s*(?:(?:```|#|//).*\n)*(\[\s*)?\{\s*"')
_REMARK = re.compile(rb"\n(?:```|#|//).*")
_JSON_LINES = re.compile(rb"\s*\{.*\},?\s*\n\s*\S")
_ARFF = re.compile(rb"(?is)(?:%[^\n]*|\s)*+@relation(.*?\n)@data\s*?\n")
_WEKA = re.compile(rb"inst#([ ,\t]+)actual[ ,\t]+predicted[ ,\t]+error[ ,\t]+(\w+).*")
_WEKA_MATRIX = b"<-- classified as"
_WEKA_ROW = (
    r" *\d+{0}(\d+):(.+?){0}(\d+):(.+?){0}(?:\+{0})?"
    r"(\*?[\d.]+(?:[,\t]\*?[\d.]+)*)(?: *| +\(.*|[,\t].*)"
)


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """Cada biblioteca tiene sus propios errores, y en inglés, para un archivo roto."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError(
            f"El archivo no es {kind} válido: está dañado, tiene contraseña o es de otro formato. "
            f"{SAVE_AGAIN}"
        ) from error


def sheets(content: bytes, wanted: str | None, max_bytes: int) -> dict[str, bytes]:
    """El texto de cada hoja visible, o solo el de la hoja pedida."""
    import python_calamine as calamine

    readable = _with_errors_as_text(content, max_bytes)
    with damaged("un XLSX"):
        book = calamine.CalamineWorkbook.from_filelike(readable)
    every = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [s.name for s in every if s.visible == calamine.SheetVisibleEnum.Visible]
    elif not (names := [s.name for s in every if s.name.casefold() == wanted.casefold()]):
        known = named(s.name for s in every)
        raise ValueError(f"No hay ninguna hoja {quote(wanted)}. Las hojas son: {known}.")
    with damaged("un XLSX"), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        found = [book.get_sheet_by_name(name) for name in names]
    if any((sheet.total_height + 1) * (sheet.total_width + 1) > max_bytes / 8 for sheet in found):
        raise ValueError(f"El libro tiene celdas sueltas muy lejos de la tabla. {SAVE_AGAIN}")
    return {sheet.name: _text(sheet.to_python(skip_empty_area=False)) for sheet in found}


def _with_errors_as_text(content: bytes, max_bytes: int) -> io.BytesIO:
    """calamine da por vacía una celda con #N/D, y una fila entera de ellas desaparecería."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(f"El archivo no es un XLSX ni un ZIP con un solo archivo. {SAVE_AGAIN}")
    if (unpacked := sum(part.file_size for part in archive.infolist())) > max_bytes:
        raise ValueError(
            f"El libro ocupa {unpacked // 10**6} MB descomprimido y el límite es de "
            f"{max_bytes // 10**6} MB. Guarda la hoja como CSV."
        )
    result = io.BytesIO()
    with damaged("un XLSX"), zipfile.ZipFile(result, "w") as copy:
        for part in archive.infolist():
            xml = archive.open(part).read(part.file_size)
            copy.writestr(part.filename, re.sub(rb'(<(?:\w+:)?c [^>]*t=)"e"', rb'\1"str"', xml))
    result.seek(0)
    return result


def parquet(content: bytes, max_bytes: int) -> pd.DataFrame:
    if find_spec("pyarrow") is None:
        raise ValueError(
            "Para leer Parquet hace falta el extra «parquet» de course-lib, que añade pyarrow. "
            "Instálalo con «pip install pyarrow» o guarda la tabla como CSV."
        )
    from pyarrow.parquet import read_metadata

    with damaged("un Parquet"):
        about = read_metadata(io.BytesIO(content))
    limits.check_rows(about.num_rows)
    limits.check_bytes(2 * about.num_rows * about.num_columns, max_bytes)
    with damaged("un Parquet"):
        frame = pd.read_parquet(io.BytesIO(content))
    return _flat(frame.reset_index(drop=not any(frame.index.names)))


def json_records(content: bytes) -> pd.DataFrame:
    """Un objeto por línea, una lista de objetos, o un objeto con una lista por columna."""
    content = _REMARK.sub(b"\n", b"\n" + content)[1:]
    texts = content.split(b"\n") if _JSON_LINES.match(content) else [content]
    records: list[dict[str, Any]] = []
    for line, text in enumerate(with_progress(texts, "Leyendo líneas"), start=1):
        try:
            value = json.loads(text.decode().rstrip().removesuffix(",") or "{}")
        except (ValueError, RecursionError) as error:
            value, line = None, line + getattr(error, "lineno", 1) - 1
        if len(texts) == 1 and _holds_a_table(value):
            return _flat(_table_in(value).reset_index(drop=True))
        found = value if isinstance(value, list) and len(texts) == 1 else [value]
        if not all(isinstance(record, dict) for record in found):
            raise ValueError(
                f"Línea {line}: no es un objeto JSON completo. Escribe un caso por línea, como "
                '{"real": "sí", "predicción": "no"}.'
            )
        records += found
    return _flat(pd.DataFrame(records).loc[list(map(bool, records))])


def _holds_a_table(value: object) -> bool:
    """Un objeto es un solo caso si su clase real es un valor suelto, o si no trae colecciones."""
    items = value.items() if isinstance(value, dict) else []
    are_many = {key: isinstance(inner, list | dict) for key, inner in items}
    return any(are_many.values()) and all(many for key, many in are_many.items() if is_truth(key))


def _table_in(value: dict[str, Any]) -> pd.DataFrame:
    """Deja fuera lo que acompaña a la tabla: el nombre del modelo, sus métricas, sus clases."""
    parts = {key: part for key, part in value.items() if isinstance(part, list | dict) and part}
    lists = {key: part for key, part in parts.items() if isinstance(part, list)}
    rows = [part for part in lists.values() if all(isinstance(row, dict) for row in part)]
    sizes = {key: len(part) for key, part in (lists or parts).items()}
    longest = max(sizes.values(), default=0)
    columns = {key: parts[key] for key, size in sizes.items() if size == longest}
    for key, part in _nested(value) if lists else ():
        if len(part) == longest:
            columns[key] = part
        elif meaning(key).kind and longest / 2 < len(part) < longest:
            sizes[key] = len(part)
    short = [key for key in sizes if key not in columns and _is_per_case(key, sizes[key], longest)]
    with damaged("un JSON"):
        if value.keys() - {"index"} == {"columns", "data"}:  # orient="split"
            return pd.DataFrame(**value)
        if len(rows) == len(columns) == 1 and len(rows[0]) == longest:
            return pd.DataFrame(rows[0])
        if not short:
            return pd.DataFrame(columns)
    raise ValueError(
        f"La lista {quote(short[0])} tiene {sizes[short[0]]} valores, y otras, {longest}. Hace "
        "falta uno por caso."
    )


def _nested(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Las listas, a cualquier profundidad, como «base.y_pred»."""
    for key, part in value.items():
        if isinstance(part, dict):
            yield from _nested(part, f"{prefix}{key}.")
        elif isinstance(part, list):
            yield prefix + key, part


def _is_per_case(name: str, size: int, n_cases: int) -> bool:
    return name_key(name) in TRUTH or meaning(name).kind is not None or 2 * size > n_cases


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    """Lo anidado da columnas como «prob.alto». Una lista, solo si es de un modelo."""
    parts = []
    for name, cells in frame.items():
        first = next(iter(cells.dropna()), None) if cells.dtype == object else None
        if name == "scores" and _entries(first) and "labels" in frame:
            cells = cells.combine(frame["labels"], _by_label)
        if _entries(first) and (isinstance(first, dict) or meaning(str(name)).kind):
            inner = pd.DataFrame(map(_entries, cells), index=frame.index)
            is_wrapped = list(inner) == [0]  # Keras da cada probabilidad en su propia lista.
            titles = [name] if is_wrapped else [f"{name}.{key}" for key in inner]
            parts.append(_flat(inner.set_axis(titles, axis=1)))
        else:
            parts.append(cells.to_frame(str(name)))
    return pd.concat(parts, axis=1) if parts else frame


def _entries(cell: object) -> dict[Any, Any]:
    """Una lista da sus valores por su posición o, si son pares de Hugging Face, por su clase."""
    if isinstance(cell, dict) and cell.get("type") == 1 and "indices" in cell:  # vector de Spark
        return _entries(cell.get("values"))
    if not isinstance(cell, list | np.ndarray):
        return cell if isinstance(cell, dict) else {}
    if all(isinstance(item, dict) and item.keys() == {"label", "score"} for item in cell):
        return cell[0] if len(cell) == 1 else {str(item["label"]): item["score"] for item in cell}
    return dict(enumerate(cell))


def _by_label(scores: object, labels: object) -> dict[Any, Any]:
    """Unas puntuaciones ordenadas de mayor a menor llevan al lado la lista de sus clases."""
    names = _entries(labels)
    return {str(names.get(key, key)): score for key, score in _entries(scores).items()}


def weka(content: bytes) -> bytes | None:
    """La tabla de un ARFF o, de una salida de Weka, sus predicciones o su última matriz."""
    if arff := _ARFF.match(content):
        found = re.findall(r"(?im)^@attribute\s+(?:'(.*?)'|(\S+))", arff[1].decode())
        lines = content[arff.end() :].decode().splitlines()
        reader = csv.reader(lines, quotechar="'", escapechar="\\")
        cases = [["" if cell == "?" else cell for cell in row] for row in reader]
        return _text([*[[]] * (arff[0].count(b"\n") - 1), map("".join, found), *cases])
    if header := _WEKA.search(content, 0, 2**20):
        if _WEKA.search(content, header.end()):
            raise ValueError(
                "La salida de Weka trae varias tablas de predicciones, como las del entrenamiento "
                "y las de la prueba. Deja solo la de prueba."
            )
        return _weka_predictions(content, header)
    if (start := content.rfind(_WEKA_MATRIX, 0, 2**20)) < 0:
        return None
    rows = re.findall(r"([\d. ]+)\| +\w+ = (.*\S)", content[start:].decode())
    names = [name for _, name in rows]
    return _text([["real (casos)", *names], *([name, *counts.split()] for counts, name in rows)])


def _weka_predictions(content: bytes, header: re.Match[bytes]) -> bytes:
    """Weka antepone a cada clase su número, y da en ese orden las probabilidades."""
    above = content.count(b"\n", 0, header.start())
    lines = content[header.end() :].decode().partition("\n===")[0].splitlines()[1:]
    row = re.compile(_WEKA_ROW.format(re.escape(header[1][:1].decode()) + "+"))
    rows: list[list[str]] = []
    classes: dict[int, str] = {}
    for line, text in enumerate(lines, start=above + 2):
        if found := row.fullmatch(text):
            labels = [label.strip("'") for label in found.group(2, 4)]
            classes.update(zip(map(int, found.group(1, 3)), labels, strict=True))
            values = re.findall(r"[\d.]+", found[5])
            rows.append([*labels, *(values if header[2] == b"distribution" else values[:1])])
        elif text.strip():
            raise ValueError(f"Línea {line}: no es una predicción de Weka con sus dos clases.")
        else:
            rows.append([])
    if len(set(classes.values())) < len(classes):
        raise ValueError("Weka ha recortado los nombres de las clases. Elige su salida «CSV».")
    numbers = range(1, max(map(len, rows), default=0) - 1)
    scores = [f"p_{classes.get(number, number)}" for number in numbers]
    names = ["actual", "predicted", *(scores if header[2] == b"distribution" else ["confianza"])]
    return _text([*[[]] * above, names, *rows])


def _text(rows: Sequence[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        with_progress(rows, "Leyendo filas")
    )
    return text.getvalue().encode()
