"""Los estimadores .632 y .632+ de Efron y Tibshirani, para cualquier métrica."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array, IntArray, Seed, check_count, random_generator
from ..confusion import ConfusionMatrix
from ..display import Result, number
from ..labels import Column, Label
from ..metrics import Metric, bind, error_rate, evaluate, for_class, higher_is_better, metric_name
from ..options import explained
from .copied_rows import copy_groups
from .parallel import draw_seeds, run, run_first
from .refitting import Refitter


def estimate_632(apparent: float, out_of_bag: float) -> float:
    """Una media ponderada del error aparente, optimista, y del de fuera de bolsa, pesimista."""
    return 0.368 * apparent + 0.632 * out_of_bag


def estimate_632_plus(apparent: float, out_of_bag: float, no_information: float) -> float:
    """El .632, más una corrección que crece con el sobreajuste del modelo."""
    estimate = estimate_632(apparent, out_of_bag)
    if out_of_bag <= apparent or no_information <= apparent:
        return estimate
    gap = min(out_of_bag, no_information) - apparent
    overfitting = gap / (no_information - apparent)
    return estimate + gap * 0.368 * 0.632 * overfitting / (1 - 0.368 * overfitting)


@dataclass(frozen=True, repr=False)
class Bootstrap632(Result):
    """Los tres ingredientes de los estimadores .632 y .632+, y los dos estimadores.

    ``n_without_vote`` cuenta las filas que cayeron en todas las réplicas y no se pudieron evaluar.
    ``without_copies`` indica que las réplicas se entrenaron sin filas repetidas.
    """

    apparent: float
    out_of_bag: float
    no_information: float
    metric: str
    higher_is_better: bool
    n_resamples: int
    n_without_vote: int
    without_copies: bool = False
    data_notes: tuple[str, ...] = ()

    @property
    def estimate_632(self) -> float:
        """0.368 · aparente + 0.632 · fuera de bolsa."""
        return estimate_632(self.apparent, self.out_of_bag)

    @property
    def estimate_632_plus(self) -> float:
        """El .632+. Si en la métrica más es mejor, la fórmula se aplica a su opuesta."""
        sign = -1 if self.higher_is_better else 1
        losses = sign * self.apparent, sign * self.out_of_bag, sign * self.no_information
        return sign * estimate_632_plus(*losses)

    def _title(self) -> str:
        return f"Bootstrap con {self.n_resamples} réplicas: {self.metric}"

    def _rows(self) -> dict[str, str]:
        return {
            "aparente": number(self.apparent),
            "fuera de bolsa": number(self.out_of_bag),
            "sin información": number(self.no_information),
            "estimador .632": number(self.estimate_632),
            "estimador .632+": number(self.estimate_632_plus),
        }

    def _notes(self) -> list[str]:
        unseen = f"Filas que nunca quedaron fuera de bolsa y no cuentan: {self.n_without_vote}."
        distinct = "El modelo se valida por dentro: cada réplica se le dio sin filas repetidas."
        notes = [unseen] * bool(self.n_without_vote) + [distinct] * self.without_copies
        return [*notes, *self.data_notes]


@explained
def bootstrap_632(
    estimator: Any,
    X: Any,
    y: Column,
    metric: Metric = error_rate,
    *,
    positive: Label | None = None,
    groups: Column | None = None,
    n_resamples: int = 200,
    rng: Seed = None,
    n_jobs: int | None = None,
    **options: Any,
) -> Bootstrap632:
    """Estima cómo le irá con datos nuevos al modelo entrenado con todas las filas.

    El valor aparente es el de ese único modelo en sus propias filas. En el de fuera de bolsa,
    cada fila pesa 1 y lo reparte entre las predicciones de los modelos que no la vieron. Un
    modelo que se valida por dentro, como ``GridSearchCV``, recibe cada réplica sin filas
    repetidas. Con ``groups`` se sortean grupos enteros; sin ellos, las copias de una fila forman
    uno. Las demás opciones, como ``average=``, son de la métrica.

    >>> import course_lib as cl
    >>> from sklearn.naive_bayes import GaussianNB
    >>> iris = cl.datasets.iris()
    >>> cl.bootstrap_632(GaussianNB(), iris.X, iris.y, n_resamples=20, rng=0).apparent
    0.04
    """
    check_count(n_resamples, "n_resamples")
    metric, generator = for_class(bind(metric, options), positive), random_generator(rng)
    groups, notes = copy_groups(X, y) if groups is None else (groups, ())
    data = Refitter(estimator, X, y, groups=groups, positive=positive)
    data.require_two_classes()
    apparent = run_first(partial(_apparent_matrix, data), generator)
    upwards = higher_is_better(metric, apparent)
    votes = np.zeros((len(data.codes), len(data.labels)), dtype=np.int32)
    seeds = draw_seeds(generator, n_resamples)
    for rows, predicted in run(partial(_out_of_bag, data), seeds, n_jobs=n_jobs, title="Bootstrap"):
        votes[rows, predicted] += 1
    unrelated = np.outer(apparent.true_totals, apparent.predicted_totals) / apparent.total
    return Bootstrap632(
        apparent=float(evaluate(metric, apparent)),
        out_of_bag=float(evaluate(metric, apparent.with_counts(_shared_votes(data.codes, votes)))),
        no_information=float(evaluate(metric, apparent.with_counts(unrelated))),
        metric=metric_name(metric),
        higher_is_better=upwards,
        n_resamples=n_resamples,
        n_without_vote=int(np.count_nonzero(~votes.any(axis=1))),
        without_copies=data.validates_inside,
        data_notes=notes,
    )


def _apparent_matrix(data: Refitter, rng: np.random.Generator) -> ConfusionMatrix:
    rows = np.arange(len(data.codes))
    predicted = data.predict(data.fit(rows, data.codes, rng), rows)
    return data.matrix(data.codes, predicted)


def _out_of_bag(data: Refitter, seed: int) -> tuple[IntArray, IntArray]:
    """Las filas que una réplica deja fuera y lo que predice para ellas su modelo."""
    rng = np.random.default_rng(seed)
    in_bag, left_out = data.replica(rng)
    if not left_out.size:
        return left_out, left_out
    return left_out, data.predict(data.fit(in_bag, data.codes, rng), left_out)


def _shared_votes(true: IntArray, votes: Array) -> Array:
    """La matriz de confusión en la que cada fila reparte su peso entre los votos que recibió."""
    counts = np.zeros((votes.shape[1], votes.shape[1]))
    np.add.at(counts, true, votes / np.maximum(votes.sum(axis=1, keepdims=True), 1))
    return counts
