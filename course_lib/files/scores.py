"""Agrupa las columnas de probabilidad de cada modelo y averigua de qué clase es cada una."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from string import digits

import numpy as np

from ..arrays import Array, correlation
from ..display import named, quote
from ..labels import may_be_logits
from .cells import is_number, label_text
from .classes import Classes
from .columns import Column
from .names import PERCENT_MARK, introduces_a_model, is_truth, meaning, name_key

#: Lo que va antes y después de la clase en el nombre de una columna: «p_» y « B» en «p_alto B».
Pattern = tuple[str, str]

UNNAMED = "a"
#: Lo que se aparta una predicción de sus puntuaciones por el redondeo, y, entre más de dos
#: clases, si no siempre elige la mayor, como un SVC.
EXACT, LOOSE = 0.002, 0.2
_EDGE = re.compile(r"^|$|(?<=[\W_])|(?=[\W_])|(?<=[^\W\d])(?=\d)")


@dataclass(frozen=True, eq=False)
class Model:
    """La columna con las respuestas de un modelo y las de sus puntuaciones; alguna puede faltar.

    Cada columna de ``scores`` va con su clase, si la nombra.
    """

    name: str
    prediction: Column | None = None
    scores: dict[Column, str | None] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return name_key(self.name) or UNNAMED

    @property
    def columns(self) -> list[Column]:
        return [*filter(None, [self.prediction]), *self.scores]

    @property
    def has_logits(self) -> bool:
        """Un logit solo ordena los casos frente a los de las otras clases."""
        are_named = len(self.scores) > 1 and all("logit" in name_key(c.name) for c in self.scores)
        return are_named and not all(column.are_shares() for column in self.scores)

    @property
    def may_have_logits(self) -> bool:
        if not self.scores or self.has_logits:
            return False
        table = np.column_stack([column.sample.numbers for column in self.scores])
        return bool(np.isfinite(table).all()) and may_be_logits(table)

    def answers(self, classes: Classes) -> Array | None:
        """Su respuesta en cada fila de la muestra, si no depende de un umbral."""
        if self.prediction is not None:
            return classes.sampled(self.prediction)
        if len(self.scores) == 1:
            return None
        best = np.argmax([column.sample.numbers for column in self.scores], axis=0)
        return np.asarray(np.array(list(self.scores.values()), dtype=object)[best])

    def strays_from(self, prediction: Column, classes: Classes) -> float:
        """Cuánto se apartan esas respuestas de las que pueden salir de sus puntuaciones."""
        first, *rest = (column.sample.numbers for column in self.scores)
        if len(rest) > 1:
            table = np.column_stack([first, *rest])
            is_said = classes.sampled(prediction)[:, None] == list(self.scores.values())
            return float(
                1 - (is_said & (table == table.max(axis=1, keepdims=True))).any(axis=1).mean()
            )
        if len(prediction.sample.texts) == 1:
            return float(min(np.mean(first < 0.5), np.mean(first >= 0.5)))
        return prediction.disorder(first - sum(rest))


@dataclass(frozen=True)
class ScoreFinder:
    """``known`` son las claves de los modelos que ya se conocen por su predicción.

    ``marks`` son otras que, en una columna suelta, nombran un modelo antes que una clase.
    """

    classes: Classes
    known: set[str]
    marks: set[str]

    def requested(self, columns: list[Column]) -> list[Model]:
        """Reparte entre modelos las columnas pedidas, en su orden."""
        families, rest = self._families(columns, requested=True)
        if len(rest) > 1 and (len(self.classes.names) > 2 or add_up_to_one(rest)):
            raise ValueError(
                f"Las columnas {named(c.name for c in rest)} no corresponden una a una con las "
                f"clases {named(self.classes.names)}. Hace falta una por clase, llamada «p_» y "
                "su nombre."
            )
        found = [*families, *map(self._single, rest)]
        return sorted(found, key=lambda model: min(map(columns.index, model.scores)))

    def recognised(self, columns: list[Column]) -> list[Model]:
        """Las que se reconocen sin ayuda. Por las dudosas preguntará ``doubts``."""
        families, rest = self._families(columns, requested=False)
        rest = [column for column in rest if _is_score_name(column.name)]
        # «P» también es el fósforo, o una presión.
        rest = [column for column in rest if name_key(column.name) != "p" or column.are_shares()]
        singles = list(map(self._single, rest))
        self._require_every_class(singles)
        sure = [model for model in singles if model.key in {UNNAMED, "b", *self.known}]
        if len(self.classes.names) > 2:
            return families + [model for model in sure if not any(model.scores.values())]
        # Sin predicciones, «prob_bosque» y «prob_red» solo pueden ser dos modelos.
        alone = not (families or sure or self.known) and len(rest) > 1
        if alone and len({meaning(column.name).kind for column in rest}) == 1:
            return singles if all(c.are_shares() for c in rest) and not add_up_to_one(rest) else []
        return families + sure

    def refuse_numbered(self, requested: list[Column], free: list[Column]) -> None:
        """«prob_1» puede ser de la clase 1, de la primera o, contando desde 0, de la segunda."""
        by_stem: dict[str, dict[Column, str | None]] = defaultdict(dict)
        for column in requested + free:
            stem = column.name.rstrip(digits)
            if stem != column.name and _is_score_name(stem):
                by_stem[stem][column] = self.classes.find(column.name[len(stem) :])
        for family in by_stem.values():
            is_whole = set(self.classes.names) <= set(family.values())
            if is_whole or (requested and not any(map(family.get, requested))):
                continue
            if len(family) >= len(self.classes.names) and add_up_to_one(family):
                raise ValueError(
                    f"Las columnas {named(c.name for c in family)} van numeradas, y no se sabe de "
                    "qué clase es cada una. Llámalas, según corresponda, "
                    f"{named(f'p_{name}' for name in sorted(self.classes.names))}."
                )

    def _single(self, column: Column) -> Model:
        found = meaning(column.name)
        if found.kind is None:
            return Model(column.name, scores={column: None})
        plain = (reading for reading in self._readings(column) if _is_plain(*reading))
        readings = sorted(plain, key=lambda reading: len("".join(reading[0])))
        if not readings or name_key(found.rest) in self.known | self.marks:
            # «prob_real» puede ser la que recibe en cada fila su clase real: se preguntará.
            owner = found.rest if is_truth(found.rest) else self.classes.model_name(found.rest)
            return Model(owner, scores={column: None})
        pattern, name = readings[0]
        return Model(self._model_name(pattern), scores={column: name})

    def _families(self, columns: list[Column], requested: bool) -> tuple[list[Model], list[Column]]:
        """Los juegos de columnas que, con un mismo patrón, nombran todas las clases, y el resto."""
        by_pattern: dict[Pattern, dict[Column, str]] = defaultdict(dict)
        for column in columns:
            for pattern, name in self._readings(column):
                by_pattern[pattern][column] = name
        names = sorted(self.classes.names)
        complete = {p: f for p, f in by_pattern.items() if sorted(f.values()) == names}
        others, found = [c for c in columns if not any(c in f for f in complete.values())], []
        # Primero el patrón más largo: «p_7 B» es del modelo B, y no de una clase «7 B».
        for pattern, family in sorted(complete.items(), key=lambda item: -len("".join(item[0]))):
            is_sure = requested or _is_score_name(" ".join(pattern))
            if is_sure and not self._are_of_one_model(pattern, family):
                continue
            family |= _absent_classes(pattern, family, others, is_sure)
            if len(family) > 1 and self._holds_scores(pattern, family, others, is_sure):
                in_order = sorted(family.items(), key=lambda item: item[0].position)
                found.append(Model(self._model_name(pattern), scores=dict(in_order)))
                others = [column for column in others if column not in family]
        found.sort(key=lambda model: model.columns[0].position)
        return found, [c for c in columns if not any(c in model.scores for model in found)]

    def _are_of_one_model(self, pattern: Pattern, family: dict[Column, str]) -> bool:
        """Las probabilidades de dos clases van al revés; las de dos modelos, a la par."""
        if len(family) != 2 or add_up_to_one(family) or not all(c.are_shares() for c in family):
            return True
        first, second = (np.nan_to_num(column.sample.numbers) for column in family)
        if not correlation(first, second) * math.sqrt(len(first)) > 2.5:
            return not introduces_a_model(pattern[0])
        if introduces_a_model(pattern[0]) or set(map(name_key, family.values())) <= self.known:
            return False
        raise ValueError(
            f"{named(c.name for c in family)} suben y bajan a la vez, así que no son las de dos "
            "clases. Si son de dos modelos, ponles su nombre, como «prob_bosque» y «prob_red»."
        )

    def _holds_scores(
        self, pattern: Pattern, family: dict[Column, str], others: list[Column], is_sure: bool
    ) -> bool:
        """«x0» y «x1» también nombran las clases 0 y 1, y «bueno» y «malo» pueden ser marcas."""
        if set(map(name_key, family.values())) <= self.known:
            return add_up_to_one(family)
        if is_sure or not all(any(map(is_number, column.preview)) for column in family):
            return is_sure
        if all(map(_are_marks, family)):
            return meaning(" ".join(pattern)).kind == "prediction" and not self.known
        # pandas numera igual unos atributos. Con solo dos, una recta imita a unas puntuaciones.
        may_be_features = all(c.name.isdigit() for c in family) and (
            any(c.name.isdigit() for c in others) or (len(family) == 2 and bool(self.known))
        )
        return not (any(pattern) or may_be_features) or add_up_to_one(family)

    def _readings(self, column: Column) -> Iterator[tuple[Pattern, str]]:
        """Cada forma de ver una clase dentro del nombre de la columna."""
        name = PERCENT_MARK.sub("", column.name)
        edges = [match.start() for match in _EDGE.finditer(name)]
        for start, end in combinations(edges if len(edges) < 40 else [0, len(name)], 2):
            text = name[start:end]
            found = self.classes.find(text) or self.classes.find(text.replace("_", " "))
            if found and text == text.strip(" _") and not text.startswith("LABEL_" + found):
                yield (name[:start].lower(), name[end:].lower()), found

    def _model_name(self, pattern: Pattern) -> str:
        return self.classes.model_name(meaning(" ".join(pattern)).rest)

    def _require_every_class(self, singles: list[Model]) -> None:
        """Si un modelo tiene columnas para varias clases, la que falta es una errata."""
        covered: dict[str, set[str]] = defaultdict(set)
        for model in singles:
            covered[model.name].update(filter(None, model.scores.values()))
        for names in covered.values():
            absent = [name for name in self.classes.names if name not in names]
            if len(names) > 1 and absent:
                raise self.classes.truth.error(
                    absent[0],
                    f"la clase {quote(absent[0])} no tiene columna de probabilidad, y otras sí. "
                    f"Corrige la celda o añade la columna {quote('p_' + absent[0])}.",
                )


def _is_score_name(name: str) -> bool:
    return meaning(name).kind in ("probability", "score")


def _is_plain(pattern: Pattern, name: str) -> bool:
    """¿Nombra la columna esa clase? La «y» de «y_prob» no es la clase «Y»."""
    return not introduces_a_model(pattern[0]) and (pattern[0], name_key(name)) != ("", "y")


def _absent_classes(
    pattern: Pattern, family: dict[Column, str], others: list[Column], is_sure: bool
) -> dict[Column, str]:
    """Las columnas de clases sin casos: siguen el patrón y completan a las demás."""
    shape = re.compile("(.+)".join(map(re.escape, pattern)), re.IGNORECASE)
    found = {
        column: label_text(match[1])
        for column in others
        if (match := shape.fullmatch(PERCENT_MARK.sub("", column.name)))
        and (is_sure or (column.are_shares() and not _are_marks(column)))
    }
    completes = add_up_to_one([*family, *found]) or (is_sure and not add_up_to_one(family))
    return found if completes else {}


def _are_marks(column: Column) -> bool:
    return bool(np.isin(column.sample.numbers, (0, 1)).all())


def add_up_to_one(columns: Collection[Column]) -> bool:
    """Con el margen que deja redondear a dos decimales. Una celda ilegible ya dará su error."""
    gaps = np.abs(sum(column.sample.numbers for column in columns) - 1.0)
    known = gaps[~np.isnan(gaps)]
    return bool(len(known) and known.max() <= min(0.0051 * len(columns), 0.05))


def is_confidence(scores: Column, answers: Column, n_classes: int) -> bool:
    """¿Es la probabilidad de la clase que se responde en cada fila, y no la de una clase fija?"""
    lowest, highest = scores.numbers.min(), scores.numbers.max()
    is_high = 1 / n_classes - 0.005 <= lowest <= highest <= 1
    return bool(is_high) and len(answers.sample.texts) > 1 and not answers.is_cut_of(scores)
