"""La validación cruzada de varios procedimientos, con varias métricas, en una llamada."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..arrays import Seed, random_generator
from ..inference.checks import tail_probability
from ..labels import Column, Label
from ..metrics import Metric, accuracy, facts
from ..options import explained
from .copied_rows import copy_groups
from .cross_result import CrossEvaluation
from .folds import Folds, Split
from .halving import measure_halves, why_not_halve
from .held_out import HeldOut
from .named_metrics import named_metrics
from .parallel import draw_seeds, run
from .refitting import Refitter


@explained
def cross_evaluate(
    estimators: Any,
    X: Any,
    y: Column,
    metrics: Metric | Iterable[Metric] | Mapping[str, Metric] = accuracy,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    cv: Any = 5,
    intervals: bool = True,
    level: float = 0.95,
    rng: Seed = None,
    n_jobs: int | None = None,
    **options: Any,
) -> CrossEvaluation:
    """Evalúa un modelo, o un diccionario de modelos, con los mismos pliegues para todos.

    ``metrics`` son funciones de la matriz, que se miden en la suma de los pliegues, o métricas de
    puntuaciones. El AUC y la precisión media se promedian por pliegues. Cada una recibe las demás
    opciones que admita, como ``average=`` o ``costs=``; ``labels`` da el orden de las clases.

    ``cv`` es un número de pliegues, barajados y estratificados, o un divisor de scikit-learn. Con
    ``groups``, ningún grupo se parte; sin ellos ni un divisor, van juntas las copias de una
    fila. Los intervalos repiten la validación en 40 mitades de los datos: con 5 pliegues son 205
    entrenamientos por modelo, y con ``intervals=False``, 5.

    >>> import course_lib as cl
    >>> from sklearn.naive_bayes import GaussianNB
    >>> iris = cl.datasets.iris()
    >>> result = cl.cross_evaluate({"Bayes": GaussianNB()}, iris.X, iris.y, rng=0)
    >>> 0.95 in result.interval("Bayes", cl.accuracy)
    True
    """
    tail_probability(level)
    generator = random_generator(rng)
    groups, notes = copy_groups(X, y, cv) if groups is None else (groups, ())
    models = {
        name: Refitter(estimator, X, y, groups=groups, positive=positive, labels=labels, name=name)
        for name, estimator in _named_models(estimators).items()
    }
    data = next(iter(models.values()))
    data.require_two_classes()
    chosen = named_metrics(metrics, data.labels, data.positive, options)
    folds = Folds(cv, data, generator)
    seed, *seeds = draw_seeds(generator, 1 + len(folds.splits))
    held_out = _validate(models, folds.splits, seeds, n_jobs)
    for name, predictions in held_out.items():
        _check_scores(name, predictions, chosen)
    values = {
        (model, name): predictions.measure(metric, folds.n_tested)
        for model, predictions in held_out.items()
        for name, metric in chosen.items()
    }
    withheld = why_not_halve(folds) if intervals else "Se pidió intervals=False."
    halves = {} if withheld else measure_halves(models, folds, chosen, generator, n_jobs)
    origin = data.groups, level, seed, notes
    return CrossEvaluation(held_out, chosen, values, halves, withheld, *origin)


def _validate(
    models: Mapping[str, Refitter], splits: list[Split], seeds: list[int], n_jobs: int | None
) -> dict[str, HeldOut]:
    """Lo que predice cada modelo, con los mismos repartos y las mismas semillas para todos."""
    tasks = [
        (data, split, np.random.default_rng(seed))
        for data in models.values()
        for split, seed in zip(splits, seeds, strict=True)
    ]
    ran = run(lambda t: HeldOut.of_fold(*t), tasks, n_jobs=n_jobs, title="Pliegues", checked=True)
    fitted, k = list(ran), len(splits)
    return {name: HeldOut.join(fitted[i * k : (i + 1) * k]) for i, name in enumerate(models)}


def _named_models(estimators: Any) -> dict[str, Any]:
    if not isinstance(estimators, list | tuple | Mapping):
        return {"modelo": estimators}
    if not isinstance(estimators, Mapping) or not estimators:
        raise TypeError(
            "estimators debe ser un modelo o un diccionario que dé un nombre a cada uno, como "
            '{"Bayes": GaussianNB(), "árbol": DecisionTreeClassifier()}.'
        )
    return {str(name): estimator for name, estimator in estimators.items()}


def _check_scores(model: str, predictions: HeldOut, metrics: Mapping[str, Metric]) -> None:
    for name, metric in metrics.items():
        if facts(metric).reads == "probabilities" and not predictions.has_probabilities:
            raise ValueError(
                f"«{name}» necesita probabilidades, y «{model}» no tiene predict_proba. Quita esa "
                "métrica o envuelve el modelo en CalibratedClassifierCV."
            )
        if facts(metric).reads == "scores" and predictions.scores is None:
            raise ValueError(
                f"«{name}» necesita una puntuación por clase, y «{model}» no la da con "
                "predict_proba ni con decision_function. Quita esa métrica."
            )
