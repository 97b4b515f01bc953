"""Bagging con voto por mayoría, como un clasificador de scikit-learn."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from ..arrays import Array, FloatArray, IntArray, check_count
from ..metrics import accuracy
from .parallel import draw_seeds, run, run_first
from .refitting import Refitter, as_rows, class_codes


class MajorityVoteBagging(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Entrena un modelo con cada réplica bootstrap y predice la clase más votada.

    Cada modelo da un voto entero, mientras que ``BaggingClassifier`` promedia probabilidades. En
    un empate gana la clase que va antes en ``classes_``. Sin ``estimator`` usa un árbol. Un
    modelo que se valida por dentro, como ``GridSearchCV``, recibe su réplica sin filas repetidas.

    Con ``oob_score=True``, cada fila de entrenamiento se somete al voto de los modelos que no la
    vieron: quedan ``oob_matrix_``, su exactitud ``oob_score_`` y ``n_without_vote_``, el número de
    filas que no recibieron ningún voto y no cuentan.

    >>> X, y = [[0], [1], [2], [10], [11], [12]], ["bajo"] * 3 + ["alto"] * 3
    >>> MajorityVoteBagging(n_estimators=11, random_state=0).fit(X, y).predict([[1]]).tolist()
    ['bajo']
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 100,
        *,
        oob_score: bool = False,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.oob_score = oob_score
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        """Entrena los ``n_estimators`` modelos."""
        check_count(self.n_estimators, "n_estimators")
        data = self._prepare(X, y)
        first, *others = draw_seeds(self._generator(), self.n_estimators)
        task = partial(_fit_member, data)
        self.estimators_ = [run_first(task, first)]
        # Su réplica no tiene todas las filas, y scikit-learn debe comprobarlas todas.
        run_first(partial(data.predict, self.estimators_[0]), np.arange(len(data.codes)))
        self.estimators_ += run(task, others, n_jobs=self.n_jobs, title="Bagging")
        if self.oob_score:
            self._score_out_of_bag(data, [first, *others])
        return self

    def votes(self, X: Any) -> Array:
        """Todos los votos: una fila por modelo y una columna por caso."""
        ballots = np.array(list(self._ballots(X)))
        return np.asarray(self.classes_[ballots])

    def predict_proba(self, X: Any) -> FloatArray:
        """La fracción de votos de cada clase."""
        ballots = self._ballots(X)
        tally = np.equal.outer(next(ballots), np.arange(len(self.classes_))).astype(float)
        rows = np.arange(len(tally))
        for ballot in ballots:
            tally[rows, ballot] += 1
        return np.asarray(tally / len(self.estimators_))

    def predict(self, X: Any) -> Array:
        """La clase más votada."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self._member()).input_tags
        return tags

    def _member(self) -> Any:
        return DecisionTreeClassifier() if self.estimator is None else self.estimator

    def _generator(self) -> np.random.Generator:
        if isinstance(self.random_state, np.random.Generator):
            return self.random_state
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))

    def _prepare(self, X: Any, y: Any) -> Refitter:
        """Las comprobaciones que pide scikit-learn; las de ``X`` son cosa de cada modelo."""
        X = as_rows(X)
        if not isinstance(y, list | pd.Series):
            y = column_or_1d(y, warn=True)
            check_classification_targets(y)
        data = Refitter(self._member(), X, y, reseed=True)
        validate_data(self, X, y, skip_check_array=True)
        self.classes_ = np.unique(y)
        return data

    def _ballots(self, X: Any) -> Iterator[IntArray]:
        check_is_fitted(self)
        first, *others = self.estimators_
        task = partial(_vote, X=as_rows(X), names=np.array(self.classes_.tolist()))
        ballot = run_first(task, first)
        validate_data(self, X, reset=False, skip_check_array=True)
        yield ballot
        yield from run(task, others, n_jobs=self.n_jobs, title="Votación")

    def _score_out_of_bag(self, data: Refitter, seeds: list[int]) -> None:
        n, k = len(data.codes), len(data.labels)
        tally = np.zeros((n, k), dtype=np.int32)
        members = list(zip(self.estimators_, seeds, strict=True))
        task = partial(_vote_out_of_bag, data)
        for rows, predicted in run(task, members, n_jobs=self.n_jobs, title="Fuera de bolsa"):
            tally[rows, predicted] += 1
        voted = tally.any(axis=1)
        order = data.names.argsort()  # El de classes_, que decide los empates.
        winners = order[tally[voted][:, order].argmax(axis=1)]
        self.oob_matrix_ = data.matrix(data.codes[voted], winners)
        self.oob_score_ = accuracy(self.oob_matrix_)
        self.n_without_vote_ = int(n - voted.sum())


def _vote(model: Any, X: Any, names: Array) -> IntArray:
    return class_codes(model.predict(X), names)


def _vote_out_of_bag(data: Refitter, member: tuple[Any, int]) -> tuple[IntArray, IntArray]:
    model, seed = member
    _, left_out = data.replica(np.random.default_rng(seed))
    return left_out, data.predict(model, left_out) if left_out.size else left_out


def _fit_member(data: Refitter, seed: int) -> Any:
    rng = np.random.default_rng(seed)
    in_bag, _ = data.replica(rng)
    return data.fit(in_bag, data.codes, rng)
