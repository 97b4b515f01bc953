"""Un modelo y sus datos, preparados una vez para entrenarlos con muchas selecciones de filas."""

from collections.abc import Iterator
from copy import copy, deepcopy
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from narwhals.dependencies import is_into_dataframe, is_into_series, is_pyarrow_table
from sklearn.base import ClassifierMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.utils import get_tags

from ..arrays import Array, FloatArray, IntArray
from ..confusion import ConfusionMatrix, count_pairs
from ..display import listing
from ..labels import Column, Label, check_same_rows, encode, group_codes, positive_label
from ..scorers import model_scores


class Refitter:
    """Entrena copias de ``estimator`` con filas de ``X``, y habla en códigos de clase.

    El modelo ve las etiquetas de verdad, por si las usa (``class_weight``). Cada ``random_state``
    sin fijar, o todos si ``reseed`` es cierto, recibe una semilla en cada entrenamiento.
    """

    def __init__(
        self,
        estimator: Any,
        X: Any,
        y: Column,
        *,
        groups: Column | None = None,
        positive: Label | None = None,
        labels: Column | None = None,
        name: str | None = None,
        reseed: bool = False,
    ) -> None:
        check_same_rows({"X": X, "y": y, "groups": groups})
        (self.codes,), self.labels = encode({"y": y}, labels)
        self.names = np.array(self.labels)
        self.positive = None if positive is None else positive_label(self.labels, positive)
        self.groups = None if groups is None else group_codes(groups)[0]
        self.X = as_rows(X)
        self._name = name or type(estimator).__name__
        self._template = _unfitted_copy(estimator)
        settings = self._template.get_params()
        self._seeds = [
            key
            for key, value in settings.items()
            if key.rpartition("__")[2] == "random_state" and (reseed or value is None)
        ]
        parts = [self._template, *filter(_is_estimator, settings.values())]
        #: ¿Aparta el modelo, o alguno de sus pasos, parte de sus filas para validarse?
        self.validates_inside = any(_validates(part, len(self.codes)) for part in parts)
        self._grouped = {} if groups is None else dict(_grouped_folds(self._template))

    def require_two_classes(self) -> None:
        """Sin dos clases no hay nada que evaluar."""
        if self.codes.min() == self.codes.max():
            only = self.labels[self.codes[0]]
            raise ValueError(f"y tiene una sola clase, {only!r}. Hacen falta dos.")

    def only(self, rows: IntArray) -> "Refitter":
        """El mismo modelo, con solo esas filas."""
        part = copy(self)
        part.X, part.codes = take_rows(self.X, rows), self.codes[rows]
        part.groups = None if self.groups is None else self.groups[rows]
        return part

    def replica(self, rng: np.random.Generator) -> tuple[IntArray, IntArray]:
        """Las filas de una réplica, sacadas con reemplazo, y las que quedan fuera de bolsa.

        Si hay grupos, se sacan enteros. Un modelo que se valida por dentro recibe cada fila una
        sola vez: con copias a los dos lados de sus pliegues, elegiría el ajuste que más memoriza.
        """
        n = len(self.codes) if self.groups is None else self.groups.max() + 1
        in_bag = rng.integers(n, size=n)
        times = np.bincount(in_bag, minlength=n)
        if self.groups is not None:
            times = times[self.groups]
            in_bag = np.repeat(np.arange(len(times)), times)
        drawn = times > 0
        return np.flatnonzero(drawn) if self.validates_inside else in_bag, np.flatnonzero(~drawn)

    def fit(self, rows: IntArray, codes: IntArray, rng: np.random.Generator) -> Any:
        """Un modelo nuevo, entrenado con las filas ``rows`` y las clases ``codes[rows]``."""
        X, target = take_rows(self.X, rows), codes[rows]
        if target.min() == target.max():
            # A una réplica puede tocarle una sola clase, y muchos modelos no lo admiten.
            return DummyClassifier().fit(X, self.names[target])
        model = deepcopy(self._template)
        if self._seeds:
            model.set_params(**{name: int(rng.integers(2**31)) for name in self._seeds})
        try:
            for name, cv in self._grouped.items():
                model.set_params(**{name: list(cv.split(X, target, np.asarray(self.groups)[rows]))})
            model.fit(X, self.names[target])
        except ValueError as error:
            raise self._failure(f"entrenarse con {self._census(rows, codes)}", error) from error
        return model

    def predict(self, model: Any, rows: IntArray) -> IntArray:
        """El código de la clase que ``model`` predice para cada una de esas filas."""
        try:
            predicted = model.predict(take_rows(self.X, rows))
        except ValueError as error:
            raise self._failure(f"predecir {len(rows)} filas", error) from error
        return class_codes(predicted, self.names)

    def scores(self, model: Any, rows: IntArray) -> FloatArray | None:
        """Las probabilidades de cada clase o, si el modelo no las da, su función de decisión."""
        return model_scores(model, take_rows(self.X, rows), self.labels)

    def matrix(self, true: IntArray, predicted: IntArray) -> ConfusionMatrix:
        """La matriz de confusión de unos códigos de clase."""
        counts = count_pairs(true, predicted, len(self.labels))
        return ConfusionMatrix.unchecked(counts, self.labels, positive=self.positive)

    def _census(self, rows: IntArray, codes: IntArray) -> str:
        distinct = np.bincount(codes[np.unique(rows)], minlength=len(self.labels))
        rarest = np.flatnonzero(distinct)[distinct[distinct > 0].argmin()]
        return (
            f"{distinct.sum()} filas distintas de las {len(codes)}, con {distinct[rarest]} de la "
            f"clase {self.labels[rarest]!r}"
        )

    def _failure(self, action: str, error: Exception) -> ValueError:
        if "'groups'" in str(error):
            return ValueError(
                f"«{self._name}» tiene un cv por grupos que no los recibe. Pasa groups= y, si ese "
                "cv está dentro de otro modelo que se valida, cámbialo por un número de pliegues."
            )
        return ValueError(
            f"«{self._name}» ha fallado al {action}. Si funciona con todas las filas, es que en "
            "una parte de ellas escasea una clase o falta una categoría: usa un modelo que lo "
            'admita (más regularizado, o con handle_unknown="ignore") o reúne más casos. '
            f"Su error fue {type(error).__name__}: {error}"
        )


def class_codes(predicted: Any, names: Array) -> IntArray:
    """La posición en ``names`` de cada predicción."""
    predicted = np.asarray(predicted).ravel()
    order = names.argsort()
    codes: IntArray = order.take(names.searchsorted(predicted, sorter=order), mode="clip")
    if (names[codes] != predicted).any():
        raise ValueError(
            f"El modelo predice valores que no son clases de y ({listing(names.tolist())}). "
            "Comprueba que es un clasificador y no un modelo de regresión."
        )
    return codes


def as_rows(X: Any) -> Any:
    """``X`` en una forma de la que se pueden tomar filas; una tabla conserva sus columnas."""
    if hasattr(X, "tocsr"):
        return X.tocsr()
    if is_pyarrow_table(X):  # No todos los pasos de scikit-learn saben leerla.
        return X.to_pandas()
    return X if isinstance(X, list) or is_into_dataframe(X) or is_into_series(X) else np.asarray(X)


def take_rows(X: Any, rows: IntArray) -> Any:
    """Esas filas de ``X``, en ese orden y con sus repeticiones."""
    if isinstance(X, np.ndarray | pd.DataFrame | pd.Series):
        return X.take(rows, axis=0)
    if isinstance(X, list):
        return [X[row] for row in rows]
    return nw.to_native(
        nw.from_native(X, allow_series=True, pass_through=True)[rows], pass_through=True
    )


def _is_estimator(value: Any) -> bool:
    return hasattr(value, "fit") and hasattr(value, "get_params") and not isinstance(value, type)


def _grouped_folds(estimator: Any) -> Iterator[tuple[str, Any]]:
    """Los ``cv`` por grupos del modelo o de sus pasos, que por sí solos no reciben los grupos."""
    if "Group" in type(getattr(estimator, "cv", None)).__name__:
        yield "cv", estimator.cv
    voters = () if hasattr(estimator, "cv") else getattr(estimator, "estimators", ())
    parts = getattr(estimator, "steps", voters)
    for step, part in parts if isinstance(parts, list | tuple) else ():
        yield from ((f"{step}__{name}", cv) for name, cv in _grouped_folds(part))


def _validates(estimator: Any, n_rows: int) -> bool:
    """¿Tiene pliegues propios, como ``GridSearchCV``, o parada temprana?"""
    stops = getattr(estimator, "early_stopping", getattr(estimator, "n_iter_no_change", None))
    if stops == "auto":
        stops = n_rows > 10_000
    return hasattr(estimator, "cv") or (hasattr(estimator, "validation_fraction") and bool(stops))


def _unfitted_copy(estimator: Any) -> Any:
    # Un StackingClassifier no tiene predict hasta que se entrena.
    predicts = hasattr(estimator, "predict") or isinstance(estimator, ClassifierMixin)
    if not (_is_estimator(estimator) and predicts):
        raise TypeError(
            f"El modelo debe ser un clasificador ya creado y con la interfaz de scikit-learn, como "
            f"GaussianNB(), no {estimator!r}."
        )
    if hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).input_tags.pairwise:
        raise ValueError(
            "Un modelo con distancias o núcleo «precomputed» no se puede reentrenar por filas. "
            "Pásale los atributos y deja que los calcule él."
        )
    return clone(estimator)
