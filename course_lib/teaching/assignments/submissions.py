"""Lee lo que entrega un estudiante. Un archivo malo da un motivo, y nunca un error."""

import io
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import IntArray
from ...display import named, quote
from ...files.cells import is_number, parse_number
from ...files.classes import find_label, typed_labels
from ...files.columns import Column
from ...files.joining import matching_rows
from ...files.names import meaning, name_key
from ...files.table import Table, read_table
from .collecting import MAX_FILE_BYTES, Student, Upload
from .key import GROUP, ID, Key

_EXPECTED = ("esperad", "estimad", "estimacion", "expected")


@dataclass(frozen=True, eq=False)
class Submission:
    """``answers`` da la posición en ``Key.classes`` de cada respuesta; si falta, ``remark``
    dice por qué.
    """

    file: str
    answers: IntArray | None = None
    expected: float = math.nan
    remark: str = ""


@dataclass(frozen=True)
class SubmissionReader:
    key: Key

    def read(self, student: Student) -> Submission:
        """Entre varios archivos no se elige el mejor: solo puede haber unas predicciones."""
        tried = [self._attempt(upload) for upload in student.uploads if upload.is_table]
        if not tried:
            files = ", ".join(upload.name for upload in student.uploads)
            return Submission(files, remark="No hay ningún CSV ni XLSX en la entrega.")
        valid = [found for found in tried if found.answers is not None]
        if len({np.asarray(found.answers).tobytes() for found in valid}) > 1:
            files = ", ".join(found.file for found in valid)
            return Submission(files, remark="Hay varios archivos con predicciones distintas.")
        if len(tried) > 1 and not valid:
            remark = " ".join(f"{quote(found.file)}: {found.remark}" for found in tried[:3])
            return Submission(", ".join(found.file for found in tried), remark=remark)
        return min(valid or tried, key=lambda found: math.isnan(found.expected))

    def _attempt(self, upload: Upload) -> Submission:
        try:
            if upload.size > MAX_FILE_BYTES:
                raise ValueError(f"Pasa del límite de {MAX_FILE_BYTES // 10**6} MB.")
            content, wanted = io.BytesIO(upload.read()), [ID, self.key.target]
            table = read_table(content, wanted, max_bytes=MAX_FILE_BYTES, as_text=True)
            return replace(_expected(table, upload.name), answers=self._answers(table))
        except ValueError as error:
            return Submission(upload.name, remark=str(error))
        except Exception:  # ninguna entrega, por rota que esté, deja sin nota a las demás
            return Submission(upload.name, remark="El archivo está dañado o tiene contraseña.")

    def _answers(self, table: Table) -> IntArray:
        ids = table.named(ID)
        if len(ids) != 1:
            raise ValueError(f"Hace falta una columna «{ID}», y solo una. {table.describe(6)}")
        column = self._prediction(table)
        column.check_cells()
        labels = list(typed_labels(self.key.classes).values())
        codes = []
        for text in column.texts:
            try:
                codes.append(labels.index(find_label(text, labels)))
            except ValueError:
                problem = f"{quote(text)} no es ninguna de las clases: {named(self.key.classes)}."
                raise column.error(text, problem) from None
        rows = matching_rows(ids[0], self._ids, "prueba.csv")
        return np.array(codes)[column.codes[rows]]

    def _prediction(self, table: Table) -> Column:
        titled = [c for c in table.columns if c.name and not _is_expected(c)]
        titled = [c for c in titled if name_key(c.name) not in (ID, GROUP)]
        predicted = [c for c in titled if meaning(c.name).kind == "prediction"]
        plain = [column for column in predicted if not meaning(column.name).rest]
        found = plain or predicted or table.named(self.key.target) or titled
        if len(found) != 1:
            raise ValueError(
                f"Hace falta una columna «predicción», y solo una. {table.describe(6)}"
            )
        return found[0]

    @cached_property
    def _ids(self) -> "pd.Index[str]":
        ids: pd.Index[str] = pd.Index([case.id for case in self.key.cases], dtype=object)
        return ids


def _is_expected(column: Column) -> bool:
    return any(word in name_key(column.name) for word in _EXPECTED) and (
        not column.preview or meaning(column.name).kind != "prediction"
    )


def _expected(table: Table, file: str) -> Submission:
    """La puntuación esperada va repetida en su columna, o en una sola de sus celdas."""
    texts = {text for c in table.columns if _is_expected(c) for text in c.texts if text}
    if not texts:
        return Submission(file, remark="No dice qué puntuación espera.")
    if len(texts) == 1 and is_number(text := min(texts)):
        value = parse_number(text)
        if -1 <= value <= 1:
            return Submission(file, expected=value)
        if 1 < value <= 100 and "%" not in text:
            remark = f"Su {quote(text)} se ha leído como un porcentaje."
            return Submission(file, expected=parse_number(text, percent=True), remark=remark)
    found = named(sorted(texts), limit=3)
    return Submission(file, remark=f"Lo esperado debe ser un solo número, hasta 1, y es {found}.")
