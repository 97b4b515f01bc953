"""Puntúa las entregas con los intervalos y las comparaciones del curso."""

import math
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import IntArray
from ...confusion import confusion_matrix
from ...inference import Interval, compare, interval
from ...inference.gaps import against_known
from ...inference.ranking import rank_models
from ...metrics import balanced_accuracy, kappa
from ...progress import with_progress
from ...reporting.cases import categorical
from .collecting import Student, open_students
from .key import Key
from .submissions import Submission, SubmissionReader

# De la comparación solo se usa el veredicto, y ``compare`` sortea más cuando está en duda.
_FIRST_DRAWS = 500


@dataclass(frozen=True)
class Result:
    """Lo que obtienen unas predicciones. ``authors`` son todos los que las han entregado."""

    score: Interval
    beats_baseline: bool
    ties_with_best: bool
    is_constant: bool
    authors: list[str]


@dataclass(frozen=True)
class Grade:
    """La fila de un estudiante. No tiene ``result`` si su entrega no se ha podido leer."""

    name: str
    number: str
    submission: Submission
    result: Result | None

    @property
    def estimate(self) -> str:
        """Dónde cae la puntuación que esperaba, respecto al intervalo de la obtenida."""
        expected = self.submission.expected
        if self.result is None or math.isnan(expected + self.result.score.low):
            return ""
        if expected > self.result.score.high:
            return "optimista"
        return "pesimista" if expected < self.result.score.low else "compatible"

    @property
    def twins(self) -> list[str]:
        return [name for name in self.result.authors if name != self.name] if self.result else []


@dataclass(frozen=True)
class Gradebook:
    """Las filas, por orden alfabético, y la respuesta fija que más puntúa, con su valor."""

    key: Key
    baseline: str
    baseline_value: float
    grades: list[Grade]


def grade(source: Path, key: Key) -> Gradebook:
    """Califica las entregas de una carpeta o de un ZIP. Las mismas dan siempre lo mismo."""
    reader = SubmissionReader(key)
    with open_students(source) as students:
        reading = with_progress(students, "Leyendo entregas")
        submissions = [reader.read(student) for student in reading]
    names = _distinct_names(students)
    authors: dict[bytes, list[str]] = {}
    answers: dict[str, IntArray] = {}
    for name, submission in zip(names, submissions, strict=True):
        if submission.answers is not None:
            same = authors.setdefault(submission.answers.tobytes(), [])
            same.append(name)
            answers[same[0]] = submission.answers
    baseline, value, results = _results(key, answers, {same[0]: same for same in authors.values()})
    grades = [
        Grade(name, student.number, submission, results.get(name))
        for name, student, submission in zip(names, students, submissions, strict=True)
    ]
    return Gradebook(key, baseline, value, grades)


def _distinct_names(students: list[Student]) -> list[str]:
    counts = Counter(student.name for student in students)
    return [
        f"{s.name} ({s.number})" if counts[s.name] > 1 and s.number else s.name for s in students
    ]


def _results(
    key: Key, answers: dict[str, IntArray], authors: dict[str, list[str]]
) -> tuple[str, float, dict[str, Result]]:
    """La línea base y el resultado de cada estudiante. Las copias se calculan una sola vez."""
    labels, metric = tuple(key.classes), key.metric
    groups = None if key.groups is None else np.unique(np.array(key.groups), return_inverse=True)[1]
    codes = np.array([labels.index(case.label) for case in key.cases])
    true = categorical(codes, labels)
    # Con estas métricas, la mejor respuesta fija es la clase buscada o, si no hay, la más común.
    fixed = int(np.bincount(codes).argmax()) if key.positive is None else labels.index(key.positive)
    constant = categorical(np.full(len(codes), fixed), labels)
    value = float(metric(confusion_matrix(true, constant, labels=labels)))

    said = {name: categorical(found, labels) for name, found in answers.items()}
    shared: dict[str, Any] = {"labels": labels, "groups": groups, "n_resamples": _FIRST_DRAWS}
    tied = rank_models(true, said, metric=metric, **shared).tied if said else []
    results: dict[str, Result] = {}
    for name in with_progress(said, "Puntuando"):
        matrix = confusion_matrix(true, said[name], labels=labels, groups=groups)
        score = interval(matrix, metric, rng=0)
        if metric in (balanced_accuracy, kappa):  # Aquí la línea base no depende de la muestra.
            against = against_known(score, value)
        else:
            against = compare(true, said[name], constant, metric, rng=0, **shared)
        result = Result(
            score,
            beats_baseline=against.conclusive and against.difference > 0,
            ties_with_best=name in tied,
            is_constant=len(np.unique(answers[name])) == 1,
            authors=authors[name],
        )
        results |= dict.fromkeys(result.authors, result)
    return labels[fixed], value, results
