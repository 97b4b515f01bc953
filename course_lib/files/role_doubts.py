"""¿Es alguna columna sin usar la clase real, otro modelo o una probabilidad?"""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, product

import numpy as np
import pandas as pd

from ..arrays import correlation
from ..display import named, quote
from ..text import fold
from . import names
from .cells import FRACTION, is_number
from .columns import Column
from .doubts import Doubts
from .names import is_algorithm, is_truth, is_truth_of, meaning, name_key
from .options import AS_IS, OPTION, PREDICTION, SCORES, TRUTH
from .scores import EXACT, LOOSE, UNNAMED, Model, add_up_to_one, is_confidence

#: Respuestas que también puede tener un atributo cualquiera, como «fuma».
_COMMONPLACE = {"si", "no", "s", "n", "yes", "y", "true", "false", "verdadero", "falso"}
_DECISIVE = f"parece la puntuación que decide las predicciones. Indícala con {SCORES}"


class RoleDoubts(Doubts):
    def ask(self) -> None:
        self._refuse_other_tasks()
        self._ask(self._answer, self._truth, self._model)
        self._refuse_unnamed_tables()
        self._ask(self._score)
        for model in self.models:
            if self._is_a_stranger(model):
                answers, *scores = (column.name for column in model.columns)
                source = ("de " if scores[1:] else "de poner un umbral a ") + named(scores)
                raise ValueError(
                    f"Las predicciones de {quote(answers)} no salen {source}. Si aun así es la "
                    f"puntuación de ese modelo, indícala con {SCORES}; si es un atributo, una "
                    f"confianza o la de otro modelo, descártala con {OPTION['ignore']}."
                )
            if model.may_have_logits:
                self.classes.suspicions.add(
                    f"Las columnas {named(c.name for c in model.scores)} no son probabilidades. Si "
                    "son los logits de una red, su AUC se calcula tras un softmax: llámalas "
                    f"«logit_» y su clase. Si cada una vale por sí sola, {AS_IS}; si son "
                    f"atributos, descártalas con {OPTION['ignore']}."
                )

    def _is_a_stranger(self, model: Model) -> bool:
        """Un «score» que nadie ha pedido también puede ser unas estrellas o una escala clínica."""
        answers, scores = model.prediction, list(model.scores)
        if answers is None or not scores or self._chose("scores") or len(answers) < 20:
            return False
        if len(answers.sample.texts) == 1:  # un umbral muy alto, o muy bajo
            return False
        return not self._may_come_from(answers, model)

    def remarks(self) -> Iterator[str]:
        if not self._chose("y_pred", "scores") and (alike := [*filter(self._agrees, self.unused)]):
            yield (
                f"La clase real también se parece a {named(c.name for c in alike)}: si ahí hay un "
                f"modelo, y no un atributo, pídelo con {PREDICTION}."
            )

    def _has_few_values(self, column: Column) -> bool:
        return 0 < len(set(column.preview)) <= len(self.classes.names)

    def _may_hold_classes(self, column: Column) -> bool:
        """Tiene pocos valores, más de uno, y no es una copia de algo que ya se usa."""
        varies = self._has_few_values(column) and len(column.sample.texts) > 1
        used = [self.classes.truth, *self._answers]
        return varies and not any(self._same(column, other) for other in used)

    def _is_another_label(self, column: Column) -> bool:
        is_recoded = np.array_equal(column.sample.codes, self.classes.truth.sample.codes)
        return self._has_few_values(column) and not is_recoded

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
        is_named = is_truth(re.sub(r"\.\d+$", "", column.name))  # «real.1», si pandas halló dos
        is_rival = same and (is_named or (is_vague and self._classes_are_distinctive))
        if is_rival or (is_vague and (self._truth_is_an_answer or self._is_the_aim(column))):
            return f"puede ser la clase real, igual que {quote(truth.name)}. Elige con {TRUTH}"
        return None

    def _is_the_aim(self, column: Column) -> bool:
        """«class» puede ser la clase del billete. La real suele ir en un extremo de la tabla."""
        truth = self.classes.truth
        if name_key(truth.name) not in ("class", "clase") or self._is_derived(column):
            return False
        if not (same := self._has_the_classes(column)) and self._answers:
            return False
        own, agreement = max(self._agreements(truth)), min(self._agreements(column))
        if self._is_at_an_edge(column) and not self._is_at_an_edge(truth):
            return _stands_out(agreement, 0, column) or not _stands_out(own, 0.2, column)
        is_in_place = same and self._touches_a_model(column) and not self._touches_a_model(truth)
        return _stands_out(agreement, max(0.2, own * (0.75 if is_in_place else 3)), column)

    def _agreements(self, column: Column) -> list[float]:
        """El kappa de cada modelo con esa columna o, si solo hay puntuaciones, su correlación."""
        if self._answers:
            return [self._kappa(answers, column) for answers in self._answers]
        is_first = column.sample.codes == 0
        scores = (np.nan_to_num(model.columns[-1].sample.numbers) for model in self.models)
        return [abs(correlation(is_first, values)) for values in scores]

    def _is_at_an_edge(self, column: Column) -> bool:
        """¿Va junto a un modelo, o sin atributos a uno de sus lados?"""
        rest = (c for c in [*self.unused, self.classes.truth] if c is not column)
        features = [c for c in rest if not (_names_rows(c) or self._is_derived(c))]
        sides = {c.position < column.position for c in features if c.origin == column.origin}
        return len(sides) < 2 or self._touches_a_model(column)

    def _touches_a_model(self, column: Column) -> bool:
        return _touches(column, [c for model in self.models for c in model.columns])

    def _refuse_other_tasks(self) -> None:
        """«pred_sexo» no es otro modelo si a su lado va «real_sexo»: es de otra tarea."""
        if self._chose("y_true") and self._chose("y_pred", "scores"):
            return
        is_taken = any(is_truth_of(self.classes.truth.name, model.key) for model in self.models)
        for column, model in product(self.unused, self.models):
            is_plain = is_taken and model.key == UNNAMED and is_truth(column.name)
            is_named = is_plain or is_truth_of(column.name, model.key)
            if not ((is_named or self._predicts(model, column)) and self._is_another_label(column)):
                continue
            name, other = quote(column.name), quote(model.columns[0].name)
            if not (is_plain or model.prediction) and self._may_come_from(column, model):
                raise ValueError(
                    f"{name} parece la predicción que sale de {other}. Indica la de cada modelo "
                    f"con {PREDICTION}; si es la clase real de otra tarea, elígela con {TRUTH}."
                )
            raise ValueError(
                f"{name} parece la clase real de {other}, y un informe evalúa una sola tarea. "
                f"Elígela con {TRUTH} y {PREDICTION} o, si es un atributo, descártala con "
                f"{OPTION['ignore']}."
            )

    def _predicts(self, model: Model, column: Column) -> bool:
        """Acierta esa columna, y no la clase real, que ya tiene su modelo."""
        answers = model.prediction
        # «pred_arbol» o «pred_2» pueden copiar un atributo, pero no llevan el nombre de una tarea.
        if not answers or is_algorithm(model.key) or len(model.key) < 3:
            return False
        needed = max(0.4, 3 * self._kappas[answers])
        is_blind = len(self.models) > 1 and not _stands_out(self._kappas[answers], 0, column)
        return (
            (is_blind or _stands_out(max(self._kappas.values()), needed, column))
            and self._may_hold_classes(column)
            and self._has_the_classes(column)
            and _stands_out(self._kappa(answers, column), needed, column)
        )

    def _may_come_from(self, answers: Column, model: Model) -> bool:
        return model.strays_from(answers, self.classes) <= (
            LOOSE if len(model.scores) > 2 else EXACT
        )

    def _refuse_unnamed_tables(self) -> None:
        """Como la de ``pd.DataFrame(predict_proba(X))``, cuyas columnas se llaman «0», «1»…"""
        lacking = [m.prediction for m in self.models if m.prediction and not m.scores]
        for answers in lacking * (not self._chose("scores")):
            if found := _table_behind(answers, self.unused, len(self.classes.names)):
                raise ValueError(
                    f"Las columnas {named(c.name for c in found)} parecen las puntuaciones de las "
                    f"que sale {quote(answers.name)}, pero no se han reconocido. Llámalas «p_» y "
                    "su clase, o «logit_» si son logits o logaritmos; si no hacen falta, "
                    f"descártalas con {OPTION['ignore']}."
                )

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
        # Un «svm» es un modelo aunque no falle nunca, o responda igual que otro.
        twins = [answers.name for answers in self._answers]  # pandas llama «pred.1» a otra «pred»
        is_model = is_algorithm(column.name) or column.name.rpartition(".")[0] in twins
        may_answer = is_model or self._may_hold_classes(column)
        if not (may_answer and self._has_the_classes(column)):
            return None
        if self._classes_are_distinctive or is_model or self._rivals(column):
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
        return self._kappa(column) >= 0.9 * max(self._kappas.values(), default=0.5)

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

    def _kappa(self, column: Column, truth: Column | None = None) -> float:
        real, answers = map(self.classes.sampled, (truth or self.classes.truth, column))
        first, second = (pd.Series(c).value_counts(normalize=True) for c in (real, answers))
        by_chance = min((first * second).sum(), 1 - 1e-9)
        return float((np.mean(real == answers) - by_chance) / (1 - by_chance))

    @cached_property
    def _kappas(self) -> dict[Column, float]:
        return {answers: self._kappa(answers) for answers in self._answers}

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

    def _score(self, column: Column) -> str | None:
        kind = meaning(column.name).kind
        lacking = [m.prediction for m in self.models if m.prediction and not m.scores]
        if self._chose("scores") or (kind == "confidence" and not _decides(column, lacking)):
            return None
        if self._chose("y_pred") and (not lacking or self._is_of_another_model(column)):
            return None
        if sum(map(is_number, column.preview)) <= len(column.preview) / 2:
            return None
        # Los atributos, de los que también puede salir una regla, suelen ir antes que el modelo.
        earlier = [answers for answers in lacking if answers.position < column.position]
        if kind in (None, "prediction") and all(map(str.isdigit, column.preview)):
            is_a_scale = len(set(column.preview)) > 10
            return _DECISIVE if is_a_scale and _decides(column, earlier) else None
        if kind and any(is_confidence(column, c, len(self.classes.names)) for c in lacking):
            return None
        families = [model.scores for model in self.models if len(model.scores) > 1]
        if any(_touches(column, family) and not add_up_to_one(family) for family in families):
            return f"parece la puntuación de una clase sin casos. Si lo es, pide todas con {SCORES}"
        is_named = kind == "probability" and not re.match("p([_ .]|$)", column.name.lower())
        if is_named or (column.are_shares() and (kind or self._acts_as_score(column, lacking))):
            return f"parece una probabilidad. Si es la de un modelo, indícala con {SCORES}"
        beside = [answers for answers in lacking if _touches(column, [answers])]
        return _DECISIVE if _decides(column, earlier + beside) else None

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
        others = [meaning(c.name) for c in self.unused if c is not column]
        return any(m.kind == "prediction" and name_key(m.rest) in words for m in others)


def _table_behind(answers: Column, columns: list[Column], k: int) -> list[Column]:
    """Las ``k`` columnas seguidas, si las hay, en las que la mayor dice cuál es la respuesta."""
    columns = [c for c in columns if any(map(FRACTION.fullmatch, c.preview))]
    if len(columns) < k or len(answers) < 20:
        return []
    rows = np.unique(np.linspace(0, len(answers) - 1, 500).astype(int))
    table = np.column_stack([replace(c, data=c.data.iloc[rows]).numbers for c in columns])
    said = pd.factorize(answers.codes[rows])[0]
    unusual = len(said) - np.bincount(said).max()
    for start in range((len(columns) - k + 1) * (unusual > 2)):
        pairs = np.zeros((k, said.max() + 1), dtype=int)
        np.add.at(pairs, (table[:, start : start + k].argmax(axis=1), said), 1)
        if len(said) - min(pairs.max(axis=0).sum(), pairs.max(axis=1).sum()) <= unusual / 10:
            return columns[start : start + k]
    return []


def _names_rows(column: Column) -> bool:
    is_text = not any(map(is_number, column.preview))
    return names.is_id(column.name) or column.numbers_rows or (is_text and not column.repeats)


def _decides(scores: Column, predictions: list[Column]) -> bool:
    return len(scores) >= 20 and any(answers.is_cut_of(scores) for answers in predictions)


def _touches(column: Column, others: Collection[Column]) -> bool:
    return any(abs(c.position - column.position) == 1 for c in others if c.origin == column.origin)


def _stands_out(agreement: float, needed: float, column: Column) -> bool:
    """Por azar, un kappa o una correlación se apartan de 0 en torno a 1 / √n."""
    return agreement >= max(needed, 2.5 / math.sqrt(len(column.sample)))
