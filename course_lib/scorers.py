"""Cualquier métrica del curso como ``scoring=`` de scikit-learn."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import make_scorer

from .arrays import FloatArray
from .confusion import confusion_matrix
from .labels import Column, FoundLabels, Label, Labels, class_names, encode
from .metrics import Metric, bind, evaluate, facts, for_class, higher_is_better, metric_name, unwrap
from .metrics.arguments import check_score_call
from .options import with_positive

_SCORER_PARTS = {"_score_func", "_sign", "_kwargs", "get_metadata_routing", "_get_metadata_request"}


def scorer(
    metric: Metric, *, positive: Label | None = None, labels: Column | None = None, **options: Any
) -> "Scorer":
    """La métrica como ``scoring=`` de ``GridSearchCV``, ``cross_validate`` y sus parientes.

    Las demás opciones, como ``costs=`` o ``average=``, son de la métrica. scikit-learn siempre
    maximiza, así que un coste o una pérdida salen cambiados de signo. Una métrica de puntuaciones
    recibe las columnas del modelo por su nombre; una de la matriz, también una ``lambda``, sirve
    además en ``TunedThresholdClassifierCV``, cuyo umbral es entonces el de ``positive``.

    >>> import course_lib as cl
    >>> from sklearn.dummy import DummyClassifier
    >>> X, y = [[0]] * 4, ["enfermo", "sano", "sano", "sano"]
    >>> scorer(cl.error_rate)(DummyClassifier().fit(X, y), X, y)
    -0.25
    """
    options = with_positive({**options, "positive": positive})
    positive = options.pop("positive")
    if callable(metric) and facts(metric).reads != "matrix":
        check_score_call(metric, options)
        metric = partial(metric, **options)
    else:
        metric = bind(metric, options)
    if positive is None:
        positive = unwrap(metric)[1].get("positive")
    classes = None if labels is None else class_names(labels)
    return Scorer(for_class(metric, positive), positive, classes)


@dataclass(frozen=True, repr=False)
class Scorer:
    """Puntúa un modelo ya entrenado, de modo que más sea siempre mejor."""

    metric: Metric
    positive: Label | None
    labels: Labels | None

    def __call__(self, estimator: Any, X: Any, y: Column, sample_weight: Any = None) -> float:
        classes = self.labels or _all_classes(estimator, y)
        if facts(self.metric).reads == "matrix":
            return self._merit(y, estimator.predict(X), classes, sample_weight)
        if sample_weight is not None:
            raise ValueError(f"La métrica «{metric_name(self.metric)}» no admite sample_weight.")
        value: float = self.metric(y, self._scores(estimator, X, classes), labels=classes)
        return value if facts(self.metric).higher_is_better else -value

    def __repr__(self) -> str:
        return f"scorer({metric_name(self.metric)})"

    def _merit(self, y: Column, predicted: Column, labels: Labels | None, weights: Any) -> float:
        cm = confusion_matrix(
            y, predicted, positive=self.positive, labels=labels, sample_weight=weights
        )
        value = float(evaluate(self.metric, cm))
        return value if higher_is_better(self.metric, cm) else -value

    def _scores(self, estimator: Any, X: Any, classes: Labels) -> FloatArray:
        encode({"classes_": estimator.classes_}, classes)  # labels= debe incluirlas todas.
        ranks = facts(self.metric).reads == "scores"
        if not (ranks or hasattr(estimator, "predict_proba")):
            raise ValueError(
                f"La métrica «{metric_name(self.metric)}» necesita predict_proba, y el modelo no "
                "lo tiene. Envuélvelo en CalibratedClassifierCV."
            )
        if (table := model_scores(estimator, X, classes, to_rank=ranks)) is None:
            raise ValueError(
                "Hace falta una puntuación por clase: usa un modelo con predict_proba o con "
                "decision_function, y decision_function_shape='ovr'."
            )
        return table

    def _at_threshold(
        self, y_true: Column, y_pred: Column, pos_label: Any = None, sample_weight: Any = None
    ) -> float:
        """Una métrica no definida debe perder: scikit-learn tomaría un NaN por el máximo."""
        if facts(self.metric).reads != "matrix":
            raise ValueError(
                f"La métrica «{metric_name(self.metric)}» no depende del umbral, así que no sirve "
                "para elegirlo. Usa una de la matriz, como cl.expected_cost o cl.f1."
            )
        merit = self._merit(y_true, y_pred, self.labels, sample_weight)
        return -1e100 if math.isnan(merit) else merit

    def _accept_sample_weight(self) -> bool:
        return facts(self.metric).reads == "matrix"

    def __getattr__(self, name: str) -> Any:
        """``TunedThresholdClassifierCV`` desmonta el criterio: se le da uno de ``make_scorer``."""
        if name not in _SCORER_PARTS:
            raise AttributeError(name)
        return getattr(make_scorer(self._at_threshold, pos_label=self.positive), name)


def model_scores(model: Any, X: Any, labels: Labels, *, to_rank: bool = False) -> FloatArray | None:
    """Una columna por clase, si el modelo la da. La que no vio recibe la peor puntuación.

    Son probabilidades si las hay. Con ``to_rank`` y dos clases se prefiere la función de decisión,
    que ordena sin los empates de una probabilidad de 1.
    """
    if not hasattr(model, "classes_"):
        return None
    seen = np.asarray(model.classes_).tolist()
    decides = hasattr(model, "decision_function")
    if hasattr(model, "predict_proba") and not (to_rank and decides and len(seen) == 2):
        given, worst = np.asarray(model.predict_proba(X)), 0
    elif decides and not (len(seen) > 2 and "ovo" in map(str, model.get_params().values())):
        given = np.asarray(model.decision_function(X), dtype=float)
        given = np.column_stack([-given, given]) if given.ndim == 1 else given
        worst = given.min() - 1
    else:
        return None
    column = {label: j for j, label in enumerate(labels)}
    table = np.full((len(given), len(labels)), worst, dtype=float)
    table[:, [column[label] for label in seen]] = given
    return table


def _all_classes(estimator: Any, y: Column) -> Labels:
    """Las del modelo y las de la partición: a cualquiera de los dos puede faltarle una."""
    present = encode({"y": y})[1]
    known = class_names(getattr(estimator, "classes_", present))
    if set(known) <= set(present):
        return present
    return FoundLabels(sorted({*known, *present}))
