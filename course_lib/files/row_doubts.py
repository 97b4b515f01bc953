"""¿Es cada fila un caso independiente? Puede ser un recuento, una copia o parte de un grupo."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray
from ..display import named, quote
from ..text import fold
from . import names
from .cells import is_number
from .columns import Column
from .dependence import Dependence, Link
from .doubts import Doubts
from .names import is_algorithm, name_key
from .options import AS_IS, OPTION

_VALUES_TRIED = 20


@dataclass
class RowDoubts(Doubts):
    """``nameless`` son las columnas sin nombre, como el índice que guarda pandas."""

    nameless: list[Column]

    def ask(self) -> None:
        self._ask(self._counts, self._mixture)
        for column in self.given["counts"]:
            if re.search("%|porcent|percent|pct", fold(column.name)):
                problem = f"{quote(column.name)} parece traer porcentajes. Si son casos, {AS_IS}."
                self.classes.suspicions.add(problem)
        if not self._chose("groups", "counts"):
            self._check_copies()
        units = [link.column.name for link in self._links if link.is_unit]
        if units == [""]:
            raise ValueError(
                "Una columna sin nombre repite casos. Deja las filas de un solo ajuste, o ponle un "
                f"nombre e indícala con {OPTION['groups']}."
            )
        if units := list(filter(None, units)):
            raise ValueError(
                f"Las filas con un mismo valor de {quote(units[0])} se parecen, en su clase o en "
                "sus errores, más de lo que daría el azar. Si son de una misma unidad, como un "
                f"paciente, no son independientes: indica la columna con {OPTION['groups']}. Si es "
                f"un atributo, descártala con {OPTION['ignore']}."
                + f" Lo mismo pasa con {named(units[1:])}."
                * (len(units) > 1)
            )

    def remarks(self) -> Iterator[str]:
        if found := [link.column.name for link in self._links if link.column.name]:
            yield (
                f"Los errores cambian con {named(found)}: si sus valores son una muestra, como "
                f"unos hospitales entre muchos, hace falta {OPTION['groups']}; si no, "
                f"compáralos con {OPTION['by']}."
            )

    @cached_property
    def _links(self) -> list[Link]:
        if self._chose("groups", "counts"):
            return []
        return Dependence(self.classes, self.models).links(self.unused + self.nameless)

    def _counts(self, column: Column) -> str | None:
        if not all(map(is_number, column.preview)):
            return None
        if self._chose("counts"):
            is_whole = all(map(str.isdigit, column.preview)) and not names.is_id(column.name)
            if is_whole and self._follows_the_classes(column) and self._crosses_the_rest(column):
                return "también parece traer recuentos. Si son de otros casos, súmalos en una sola"
            return None
        key, is_named = name_key(column.name), names.is_count(column.name)
        # Un «id» va delante; detrás, puede ser lo que ha contado un groupby.
        is_id = names.is_id(column.name) or names.is_person(column.name)
        identifies = key in names.CASE_NUMBERS or (is_id and column.position < 2)
        if not is_named and (identifies or not self._crosses_the_rest(column)):
            return None
        values = column.numbers
        may_number_rows = key == "n" or not (is_named or key in names.AMOUNTS)
        is_row_number = may_number_rows and (np.diff(np.sort(values)) == 1).all()
        if is_row_number or (values == 1).all() or not (values >= 0).all():
            return None
        if (values % 1).any():
            return (
                "parece decir cuánto pesa cada fila, y no valen pesos ni proporciones. Si es así, "
                "escribe en ella los casos de cada fila, sin separador de millares, e indícala con "
                f"{OPTION['counts']}"
            )
        return (
            "parece decir cuántos casos hay en cada fila. Si es así, indícala con "
            f"{OPTION['counts']}"
        )

    def _crosses_the_rest(self, column: Column) -> bool:
        """En una tabla de recuentos, cada combinación de las demás columnas sale una sola vez."""
        n_rows = len(column)
        if any(model.scores for model in self.models) or not 2 <= n_rows <= 10_000:
            return False
        are_whole = all(map(str.isdigit, column.preview)) or column.may_have_thousands
        if not (are_whole or self._are_proportions(column)) or set(column.preview) <= {"0", "1"}:
            return False
        labels, others = (
            [self.classes.truth, *self._answers],
            self.given["groups"] + self.given["by"],
        )
        others += [c for c in self.unused if c is not column and self._may_split(c, column)]
        rest = labels + [c for c in others if len(c.texts) < n_rows]
        # Con pocas filas, que no se repita ninguna solo dice algo si acompañan el nombre o los
        # valores: los de los aciertos son los mayores.
        is_sparse = math.prod(len(c.texts) for c in rest) > n_rows**2 / 2
        is_likely = name_key(column.name) in names.AMOUNTS or self._favours_hits(column)
        if len(rest) < 2 or (is_sparse and not is_likely):
            return False
        return not pd.DataFrame({index: c.codes for index, c in enumerate(rest)}).duplicated().any()

    def _follows_the_classes(self, column: Column) -> bool:
        return all(column.position > c.position for c in [self.classes.truth, *self._answers])

    def _may_split(self, key: Column, counts: Column) -> bool:
        """Un texto, o un número como el del pliegue, si los recuentos cierran la tabla."""
        if not all(map(is_number, key.preview)):
            return True
        is_last = self._follows_the_classes(counts) and counts is self.unused[-1]
        return is_last and not self._chose("counts") and len(set(key.preview)) <= _VALUES_TRIED

    def _favours_hits(self, column: Column) -> bool:
        hits = self.classes.sampled(self.classes.truth) == self.classes.sampled(self._answers[0])
        right, wrong = column.numbers[hits], column.numbers[~hits]
        if not len(wrong):
            return len(right) == len(self.classes.names) > 2
        return bool(len(right) > 1 and np.median(right) > 3 * np.median(wrong))

    def _are_proportions(self, column: Column) -> bool:
        """Suman 1 o 100, en toda la tabla o dentro de cada clase."""
        totals = np.outer([1, 100], [1, len(self.classes.names)])
        return bool(np.isclose(column.numbers.sum(), totals, rtol=0.03).any())

    def _mixture(self, column: Column) -> str | None:
        """Varios modelos, o el entrenamiento y la prueba, unos debajo de otros."""
        key = name_key(column.name)
        if self._mixes_models(column) or _mixes_splits(column):
            return (
                f"separa {named(column.texts)}, y evaluar juntas esas filas daría un resultado "
                "que no es de nadie. Deja solo las de prueba, con una columna por modelo"
            )
        if self._chose("groups"):
            return None
        numbers_cases = key in names.CASE_NUMBERS and column.repeats
        if numbers_cases or self._numbers_fits(column) or self._numbers_copies(column):
            return (
                "parece señalar casos repetidos. Si es así, deja las filas de un solo ajuste, con "
                f"una columna por modelo, o indica con {OPTION['groups']} la de cada caso"
            )
        if self._joins_rows(column):
            return (
                "repite valores, y puede unir filas que no son independientes, como las de una "
                f"persona. Si es así, indícala con {OPTION['groups']}"
            )
        return None

    def _joins_rows(self, column: Column) -> bool:
        key = name_key(column.name)
        if column.names_folds:
            return False
        if key in names.GROUPS:  # unos pocos «grupos» son los brazos de un estudio
            return column.repeats and len(column.texts) > 10
        if not (key in names.IDS or names.may_be_group(column.name)) or not column.repeats:
            return False
        return column.are_codes or (names.is_person(column.name) and len(column.texts) > 2)

    def _mixes_models(self, column: Column) -> bool:
        """Dos de tres: se llama «modelo», nombra algoritmos y da a cada valor los mismos casos."""
        is_named = name_key(column.name) in names.MODELS
        if not (is_named or is_algorithm(column.at(0))) or len(column.texts) > len(column) / 2:
            return False
        sizes = pd.crosstab(column.codes, self.classes.truth.codes)
        are_alike = (sizes.max() - sizes.min()).sum() <= math.sqrt(len(column) / len(sizes)) / 5
        are_algorithms = 2 * sum(map(is_algorithm, column.texts)) >= len(sizes)
        return len(sizes) > 1 and sum([is_named, are_alike, are_algorithms]) > 1

    def _numbers_fits(self, column: Column) -> bool:
        """Como «epoch»: cada valor trae los mismos casos, salvo uno que se quedó a medias."""
        if name_key(column.name) in names.RUNS and _splits_evenly(column):
            return True
        if not names.may_name_a_fit(column.name) or len(column.texts) > len(column) / 20:
            return False
        sizes = pd.crosstab(column.codes, self.classes.truth.codes)
        return bool((sizes == sizes.max()).all(axis=1).sum() >= max(2, len(sizes) - 1))

    def _numbers_copies(self, column: Column) -> bool:
        """¿Tiene un valor distinto cada vez que la clase real vuelve a empezar?"""
        if self._n_copies == 1:
            return False
        blocks = pd.factorize(column.data)[0].reshape(self._n_copies, -1)
        return bool((np.arange(self._n_copies) == blocks.T).all())

    def _check_copies(self) -> None:
        """Un programa que añade filas a su archivo, o un cruce de tablas, repiten los casos."""
        remedy = (
            f"Deja una fila por caso, o indica con {OPTION['groups']} la columna de su código. Si "
            f"son casos distintos, {AS_IS}."
        )
        is_explained = any(map(self._numbers_copies, self.given["ignore"] + self.given["by"]))
        first = self.classes.truth.codes[: len(self.classes.truth) // self._n_copies]
        if self._n_copies > 1 and not (is_explained or _is_a_cycle(first)):
            self.classes.suspicions.add(
                f"La clase real vuelve a empezar cada {len(first)} filas, como si el archivo "
                f"tuviera varias ejecuciones seguidas. {remedy}"
            )
        for column in (model.columns[-1] for model in self.models if model.scores):
            if (copies := _times_repeated(column.numbers)) > 1:
                self.classes.suspicions.add(
                    f"Los valores de {quote(column.name)} salen de {copies} en {copies}, como si "
                    f"las filas estuvieran copiadas. {remedy}"
                )

    @cached_property
    def _n_copies(self) -> int:
        """Cuántas veces se repite entera la clase real.

        Ordenada o en ciclo se repite también en cada pliegue: ahí han de volver los mismos nombres.
        """
        codes, k = self.classes.truth.codes, len(self.classes.names)
        for copies in range(min(100, len(codes) // 20), 1, -1):
            if len(codes) % copies:
                continue
            first = (blocks := codes.reshape(copies, -1))[0]
            if (blocks[:, -200:] == first[-200:]).all() and (blocks == first).all():
                is_mixed = np.count_nonzero(np.diff(first)) > k and (first[k:] != first[:-k]).any()
                are_named = any(_names_return(column, len(first)) for column in self.unused)
                return copies if is_mixed or are_named else 1
        return 1


def _mixes_splits(column: Column) -> bool:
    """«Train» puede ser un medio de transporte: con un nombre cualquiera, ha de haber «test»."""
    key, train, test = name_key(column.name), "train|entren", r"test|prueba|valid|\b(val|dev)\b"
    if re.match(f"(is|es|esde)({train}|{test}|val$)", key) and not key.startswith("esvalid"):
        return len(column.texts) == 2
    if not (key in names.SPLITS or re.match(f"{train}|{test}", fold(column.at(0)))):
        return False
    texts = " ".join(map(fold, column.texts)) * (1 < len(column.texts) <= min(len(column) / 2, 9))
    return bool(re.search(train, texts) and (key in names.SPLITS or re.search(test, texts)))


def _names_return(column: Column, size: int) -> bool:
    """¿Da un texto distinto a cada caso, como el nombre de una imagen, y vuelve a empezar?"""
    first, second = (column.data.iloc[start : start + min(size, 200)] for start in (0, size))
    is_text = not any(map(is_number, column.preview))
    return is_text and first.is_unique and first.tolist() == second.tolist()


def _is_a_cycle(codes: IntArray) -> bool:
    """Un patrón corto y repetido es de un ejemplo hecho a mano, o del diseño de un experimento."""
    return any((codes[n:] == codes[:-n]).all() for n in range(1, min(len(codes) // 2, 50)))


def _times_repeated(values: FloatArray) -> int:
    """El divisor común de las veces que salen los primeros valores, si hay bastantes distintos."""
    first, copies = pd.unique(values[:1000])[:_VALUES_TRIED], 0
    for value in first:
        if (copies := math.gcd(copies, np.count_nonzero(values == value))) == 1:
            break
    return copies if len(first) == _VALUES_TRIED else 1


def _splits_evenly(column: Column) -> bool:
    sizes = np.bincount(column.codes)
    return bool(len(sizes) > 1 and sizes.min() == sizes.max() >= 10)
