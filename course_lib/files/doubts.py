"""Contrasta con los datos lo que se ha supuesto, y pregunta antes de dar un resultado dudoso."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from ..display import named, quote
from ..text import fold
from . import names
from .cells import is_number
from .classes import Classes
from .columns import Column
from .dependence import Dependence, Link
from .names import is_algorithm, is_truth, meaning, name_key
from .options import OPTION, PREDICTION, SCORES, TRUTH
from .scores import Model, add_up_to_one, is_confidence

#: Respuestas que también puede tener un atributo cualquiera, como «fuma».
_COMMONPLACE = {"si", "no", "s", "n", "yes", "y", "true", "false", "verdadero", "falso"}


@dataclass
class Doubts:
    """Las preguntas sobre las columnas que sobran. ``given`` son las que pide cada opción."""

    classes: Classes
    models: list[Model]
    unused: list[Column]
    given: dict[str, list[Column]]

    def ask(self) -> None:
        questions = self._answer, self._truth, self._model, self._mixture, self._counts, self._score
        for column in self.unused:
            if doubt := next(filter(None, (question(column) for question in questions)), None):
                raise ValueError(
                    f"La columna {quote(column.name)} {doubt}; si no hace falta, descártala con "
                    f"{OPTION['ignore']}."
                )
        if units := [link.column.name for link in self._links if link.is_unit]:
            raise ValueError(
                f"Las filas con un mismo valor de {quote(units[0])} se parecen, en su clase o en "
                "sus errores, más de lo que daría el azar. Si son de una misma unidad, como un "
                f"paciente, no son independientes: indica la columna con {OPTION['groups']}. Si es "
                f"un atributo, descártala con {OPTION['ignore']}."
                + f" Lo mismo pasa con {named(units[1:])}."
                * (len(units) > 1)
            )

    def remarks(self) -> list[str]:
        """Lo que se ha tomado por un atributo, y los datos no distinguen de otra cosa."""
        remarks = []
        if not self._chose("y_pred", "scores") and (alike := [*filter(self._agrees, self.unused)]):
            remarks.append(
                f"La clase real también se parece a {named(c.name for c in alike)}: si ahí hay un "
                f"modelo, y no un atributo, pídelo con {PREDICTION}."
            )
        if self._links:
            remarks.append(
                f"Los errores cambian con {named(link.column.name for link in self._links)}: si "
                "sus valores son una muestra, como unos hospitales entre muchos, hace falta "
                f"{OPTION['groups']}; si no, compáralos con {OPTION['by']}."
            )
        return remarks

    @cached_property
    def _links(self) -> list[Link]:
        if self._chose("groups", "counts"):
            return []
        return Dependence(self.classes, self.models).links(self.unused)

    @cached_property
    def _answers(self) -> list[Column]:
        return [model.prediction for model in self.models if model.prediction]

    def _chose(self, *options: str) -> bool:
        return any(self.given[option] or self.given.get(f"{option}_b") for option in options)

    def _has_few_values(self, column: Column) -> bool:
        return 0 < len(set(column.preview)) <= len(self.classes.names)

    def _may_hold_classes(self, column: Column) -> bool:
        """Tiene pocos valores, más de uno, y no es una copia de algo que ya se usa."""
        varies = self._has_few_values(column) and len(column.sample.texts) > 1
        used = [self.classes.truth, *self._answers]
        return varies and not any(self._same(column, other) for other in used)

    def _same(self, column: Column, other: Column) -> bool:
        return np.array_equal(self.classes.sampled(column), self.classes.sampled(other))

    def _has_the_classes(self, column: Column) -> bool:
        return all(map(self.classes.find, column.sample.texts))

    @cached_property
    def _classes_are_distinctive(self) -> bool:
        return not all(is_number(n) or name_key(n) in _COMMONPLACE for n in self.classes.names)

    def _answer(self, column: Column) -> str | None:
        """Hay programas que llaman «label» a su predicción, y «score» a su confianza en ella."""
        score = self.models[0].columns[-1]
        if self._answers or len(self.models[0].scores) > 1 or not is_truth(column.name):
            return None
        if len(score) >= 10 and is_confidence(score, column, len(self.classes.names)):
            return (
                f"parece la predicción, y {quote(score.name)}, la confianza en ella. Si es así, "
                f"indícala con {PREDICTION}"
            )
        return None

    def _truth(self, column: Column) -> str | None:
        truth = self.classes.truth
        if self._chose("y_true") or not self._may_hold_classes(column):
            return None
        same, is_vague = self._has_the_classes(column), name_key(truth.name) not in names.TRUTH
        is_rival = same and (is_truth(column.name) or (is_vague and self._classes_are_distinctive))
        if is_rival or (is_vague and self._truth_is_an_answer):
            return f"puede ser la clase real, igual que {quote(truth.name)}. Elige con {TRUTH}"
        return None

    @cached_property
    def _truth_is_an_answer(self) -> bool:
        truth, model = self.classes.truth, self.models[0]
        if (answers := model.answers(self.classes)) is not None:
            return np.array_equal(answers, self.classes.sampled(truth))
        score = model.columns[0]
        return truth.is_cut_of(score) or is_confidence(score, truth, len(self.classes.names))

    def _model(self, column: Column) -> str | None:
        found = meaning(column.name)
        if self._chose("y_pred", "scores") or is_truth(column.name) or self._is_derived(column):
            return None
        is_named = found.kind == "prediction" and "model" not in fold(column.name)
        if is_named and self._has_few_values(column):
            return (
                f"parece una predicción, pero tiene {named(column.sample.texts)} y las clases son "
                f"{named(self.classes.names)}. Escríbelas igual"
            )
        if not (self._may_hold_classes(column) and self._has_the_classes(column)):
            return None
        if self._classes_are_distinctive or is_algorithm(column.name) or self._rivals(column):
            return (
                f"tiene las mismas clases que {quote(self.classes.truth.name)}. Si es un modelo, "
                f"indica cada uno con {PREDICTION}; si es la clase real, con {TRUTH}"
            )
        return None

    def _is_derived(self, column: Column) -> bool:
        """Dice si un modelo acierta, o repite con números la clase real o una predicción."""
        rest = name_key(meaning(column.name).rest)
        if rest not in names.CODES:
            return rest in names.VERDICTS
        return any(np.array_equal(column.sample.codes, c.sample.codes) for c in self._answers)

    def _rivals(self, column: Column) -> bool:
        """Un atributo suele acertar menos que el modelo que lo usa, o ir entre otros atributos."""
        if column not in self._model_blocks:
            return False
        return self._kappa(column) >= 0.9 * max(map(self._kappa, self._answers), default=0.5)

    def _agrees(self, column: Column) -> bool:
        may_answer = self._may_hold_classes(column) and self._has_the_classes(column)
        if not may_answer or self._is_derived(column):
            return False
        return _stands_out(self._kappa(column), 0.25, column)

    def _separates(self, column: Column) -> bool:
        if len(self.classes.names) != 2 or not column.are_shares():
            return False
        is_first = pd.Series(self.classes.sampled(self.classes.truth) == self.classes.names[0])
        values = pd.Series(column.sample.numbers)
        return values.nunique() > 2 and _stands_out(abs(values.corr(is_first)), 0.4, column)

    def _kappa(self, column: Column) -> float:
        real, answers = self.classes.sampled(self.classes.truth), self.classes.sampled(column)
        first, second = (pd.Series(c).value_counts(normalize=True) for c in (real, answers))
        by_chance = min((first * second).sum(), 1 - 1e-9)
        return float((np.mean(real == answers) - by_chance) / (1 - by_chance))

    @cached_property
    def _model_blocks(self) -> list[Column]:
        """Las columnas seguidas que tocan a un modelo, si todas se comportan como otro."""
        taken = [c for model in self.models for c in model.columns] + self.given["ignore"]
        rest = [column for column in self.unused if not self._is_derived(column)]
        runs = groupby(enumerate(rest), lambda item: (item[1].origin, item[1].position - item[0]))
        blocks = ([column for _, column in run] for _, run in runs)
        return [
            column
            for block in blocks
            if any(_touches(c, taken) for c in block)
            and all(self._agrees(c) or self._separates(c) for c in block)
            for column in block
        ]

    def _counts(self, column: Column) -> str | None:
        key = name_key(column.name)
        identifies = names.is_id(column.name) or names.is_person(column.name)
        if self._chose("counts") or identifies or not all(map(is_number, column.preview)):
            return None
        if key not in names.COUNTS and not self._crosses_the_rest(column):
            return None
        values = column.numbers
        is_row_number = key not in names.COUNTS - {"n"} and (np.diff(values) == 1).all()
        if is_row_number or (values == 1).all() or not (values >= 0).all():
            return None
        if (values % 1).any():
            return (
                "parece decir cuánto pesa cada fila, y no valen pesos ni proporciones. Si es así, "
                f"cámbiala por los casos de cada fila e indícala con {OPTION['counts']}"
            )
        return (
            "parece decir cuántos casos hay en cada fila. Si es así, indícala con "
            f"{OPTION['counts']}"
        )

    def _crosses_the_rest(self, column: Column) -> bool:
        """En una tabla de recuentos, cada combinación de las demás columnas sale una sola vez."""
        n_rows = len(column)
        if any(model.scores for model in self.models) or not 3 <= n_rows <= 10_000:
            return False
        are_whole = all(map(str.isdigit, column.preview))
        if not (are_whole or self._are_proportions(column)) or set(column.preview) <= {"0", "1"}:
            return False
        rest = [self.classes.truth, *self._answers, *self.given["groups"], *self.given["by"]]
        rest += [c for c in self.unused if c is not column and not all(map(is_number, c.preview))]
        rest = [c for c in rest if len(c.texts) < n_rows]
        cells = pd.DataFrame({index: c.codes for index, c in enumerate(rest)})
        size = math.prod(len(c.texts) for c in rest)
        return len(rest) > 1 and size <= n_rows**2 / 2 and not cells.duplicated().any()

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
        if self._numbers_copies(column) or (key in names.CASE_NUMBERS and column.repeats):
            return (
                "dice que hay casos repetidos. Deja las filas de un solo ajuste, con una columna "
                f"por modelo, o indica con {OPTION['groups']} la que identifica cada caso"
            )
        if self._joins_rows(column):
            return (
                "repite valores, y puede unir filas que no son independientes, como las de una "
                f"persona. Si es así, indícala con {OPTION['groups']}"
            )
        return None

    def _joins_rows(self, column: Column) -> bool:
        key = name_key(column.name)
        if key in names.GROUPS:  # unos pocos «grupos» son los brazos de un estudio
            return column.repeats and len(column.texts) > 10
        if not (key in names.IDS or names.may_be_group(column.name)) or not column.repeats:
            return False
        return column.are_codes or (names.is_person(column.name) and len(column.texts) > 2)

    def _mixes_models(self, column: Column) -> bool:
        """Se llama «modelo», y nombra algoritmos o da a cada valor casi los mismos casos."""
        if name_key(column.name) not in names.MODELS or len(column.texts) > len(column) / 2:
            return False
        sizes = pd.crosstab(column.codes, self.classes.truth.codes)
        are_alike = (sizes.max() - sizes.min()).sum() <= math.sqrt(len(column) / len(sizes)) / 5
        return len(sizes) > 1 and (
            are_alike or 2 * sum(map(is_algorithm, column.texts)) >= len(sizes)
        )

    def _numbers_copies(self, column: Column) -> bool:
        """¿Tiene un valor distinto cada vez que la clase real vuelve a empezar?"""
        if self._n_copies == 1:
            return False
        blocks = pd.factorize(column.data)[0].reshape(self._n_copies, -1)
        return bool((np.arange(self._n_copies) == blocks.T).all())

    @cached_property
    def _n_copies(self) -> int:
        """Cuántas veces se repite entera la clase real. Ordenada o en ciclo, no prueba nada."""
        codes, k = self.classes.truth.codes, len(self.classes.names)
        for copies in range(min(100, len(codes) // 20), 1, -1):
            size, rest = divmod(len(codes), copies)
            first, second = codes[:size], codes[size : 2 * size]
            if not rest and np.array_equal(first[:1000], second[:1000]):
                is_mixed = np.count_nonzero(np.diff(first)) > k and (first[k:] != first[:-k]).any()
                return copies if is_mixed and (codes.reshape(-1, size) == first).all() else 1
        return 1

    def _score(self, column: Column) -> str | None:
        kind = meaning(column.name).kind
        lacking = [m.prediction for m in self.models if m.prediction and not m.scores]
        if self._chose("scores") or (kind == "confidence" and not _decides(column, lacking)):
            return None
        if self._chose("y_pred") and (not lacking or self._is_of_another_model(column)):
            return None
        if sum(map(is_number, column.preview)) <= len(column.preview) / 2:
            return None
        if kind in (None, "prediction") and all(map(str.isdigit, column.preview)):
            return None
        if kind and any(is_confidence(column, c, len(self.classes.names)) for c in lacking):
            return None
        families = [model.scores for model in self.models if len(model.scores) > 1]
        if any(_touches(column, family) and not add_up_to_one(family) for family in families):
            return f"parece la puntuación de una clase sin casos. Si lo es, pide todas con {SCORES}"
        is_named = kind == "probability" and not re.match("p[_ .]", column.name.lower())
        if is_named or (column.are_shares() and (kind or self._acts_as_score(column, lacking))):
            return f"parece una probabilidad. Si es la de un modelo, indícala con {SCORES}"
        if _decides(column, [answers for answers in lacking if _touches(column, [answers])]):
            return f"parece la puntuación que decide las predicciones. Indícala con {SCORES}"
        return None

    def _acts_as_score(self, column: Column, lacking: list[Column]) -> bool:
        """¿Salen de ella unas predicciones, o separa las dos clases y está junto a un modelo?"""
        if _decides(column, lacking):
            return True
        if self._chose("y_pred") or len(self.classes.names) != 2:
            return False
        return is_algorithm(column.name) or (
            column in self._model_blocks and self._separates(column)
        )

    def _is_of_another_model(self, column: Column) -> bool:
        words = name_key(meaning(column.name).rest)
        others = [meaning(c.name) for c in self.unused]
        return any(m.kind == "prediction" and name_key(m.rest) in words for m in others)


def _mixes_splits(column: Column) -> bool:
    """«Train» puede ser un medio de transporte: con un nombre cualquiera, ha de haber «test»."""
    is_named = name_key(column.name) in names.SPLITS
    if not (is_named or re.match("train|entren|test|prueba", fold(column.at(0)))):
        return False
    texts = " ".join(map(fold, column.texts)) * (1 < len(column.texts) <= min(len(column) / 2, 9))
    return bool(re.search("train|entren", texts) and (is_named or re.search("test|prueba", texts)))


def _decides(scores: Column, predictions: list[Column]) -> bool:
    return len(scores) >= 20 and any(answers.is_cut_of(scores) for answers in predictions)


def _touches(column: Column, others: Collection[Column]) -> bool:
    return any(abs(c.position - column.position) == 1 for c in others if c.origin == column.origin)


def _stands_out(agreement: float, needed: float, column: Column) -> bool:
    """Por azar, un kappa o una correlación se apartan de 0 en torno a 1 / √n."""
    return agreement >= max(needed, 2.5 / math.sqrt(len(column.sample)))
