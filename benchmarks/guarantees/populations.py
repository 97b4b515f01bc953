"""Poblaciones simuladas, de las que se conoce el valor verdadero de cada métrica.

Cada una es una función de un generador que devuelve un conjunto de prueba, un ``Study``.
"""

from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, special

import course_lib as cl


class Study(NamedTuple):
    """Las clases reales, la salida de uno o dos modelos y su métrica, o diferencia, real."""

    y: Any
    outputs: list
    metric: Any
    truth: float
    groups: Any = None
    classes: int = 2


def shares(classes, decay=0.0):
    """La fracción de cada clase, proporcional a 1 / puesto ** ``decay``."""
    weights = np.arange(1.0, classes + 1) ** -decay
    return weights / weights.sum()


def equal_groups(count, size):
    return lambda rng: np.repeat(np.arange(count), size)


def unequal_groups(count, size, spread=0.8):
    """Tamaños lognormales, con mediana ``size``."""
    return lambda rng: np.repeat(
        np.arange(count), np.ceil(size * rng.lognormal(0, spread, count)).astype(int)
    )


def rows(n):
    return equal_groups(n, 1)


def predictions(metric, layout, priors, *recalls, correlation=0, broken=0, pure=False, blind=False):
    """Uno o dos modelos con estas sensibilidades, que reparten sus errores por igual.

    ``correlation`` es la de dos aciertos de un modelo en el mismo grupo, y una fracción ``broken``
    de los grupos se falla entera. Con ``pure``, cada grupo es de una sola clase. Con ``blind``, el
    modelo acierta unas clases que no tienen que ver con las reales.
    """
    k = len(priors)
    recalls = [np.broadcast_to(each, k).astype(float) for each in recalls]

    @cache
    def truth(present):
        # Un promedio por clases solo habla de las que hay en la muestra; las demás, de todas.
        def value(weights):
            hits = [(1 - broken) * recall[:, None] for recall in recalls]
            cells = [np.where(np.eye(k), each, (1 - each) / (k - 1)) for each in hits]
            found = [metric(cl.ConfusionMatrix(weights[:, None] * each)) for each in cells]
            return found[0] - sum(found[1:])

        without, with_trace = (value(np.where(present, priors, trace)) for trace in (0, 1e-12))
        return value(np.asarray(priors)) if np.isclose(without, with_trace) else without

    def classes(groups, rng):
        if pure:
            return rng.choice(k, groups[-1] + 1, p=priors)[groups]
        return rng.choice(k, len(groups), p=priors)

    def study(rng):
        groups = layout(rng)
        y, outputs = classes(groups, rng), []
        source = classes(groups, rng) if blind else y
        for recall in recalls:
            chance = recall[source]
            if correlation:
                size, luck = 1 / correlation - 1, rng.random((groups[-1] + 1, 1))
                chance = special.betaincinv(size * recall, size * (1 - recall), luck)[
                    groups, source
                ]
            if broken:
                chance = chance * (rng.random(groups[-1] + 1) > broken)[groups]
            wrong = (source + rng.integers(1, k, len(y))) % k
            outputs.append(np.where(rng.random(len(y)) < chance, source, wrong))
        present = tuple(np.bincount(y, minlength=k) > 0)
        return Study(y, outputs, metric, truth(present), _if_grouped(groups), k)

    return study


def normal(auc, spread=1.0, lost=0.0):
    """Puntuaciones normales con este AUC. Una fracción ``lost`` de positivos queda la última."""
    distance = special.ndtri(min(auc / (1 - lost), 1 - 1e-9)) * np.hypot(1, spread)

    def score(y, noise, rng):
        positives = distance + spread * noise - 100 * (rng.random(len(y)) < lost)
        return np.where(y, positives, noise)

    return score


def probability(auc, prevalence, boldness=1.0):
    """Probabilidades calibradas o, si ``boldness`` pasa de 1, demasiado seguras."""
    distance = special.ndtri(auc) * np.sqrt(2)

    def score(y, noise, rng):
        odds = distance * (noise + distance * (y - 0.5)) + special.logit(prevalence)
        return special.expit(boldness * odds).clip(1e-12, 1 - 1e-12)

    return score


def calibrated_like(model, metric, prevalence):
    """Un modelo calibrado que, con ``metric``, vale lo mismo que ``model``."""

    @cache
    def twin():
        rng = np.random.default_rng(0)
        y, noise = (rng.random(10**6) < prevalence).astype(int), rng.normal(size=10**6)
        target = metric(y, model(y, noise, rng))

        def excess(auc):
            return metric(y, probability(auc, prevalence)(y, noise, rng)) - target

        return probability(optimize.brentq(excess, 0.51, 0.999, xtol=1e-4), prevalence)

    return lambda y, noise, rng: twin()(y, noise, rng)


def scores(metric, layout, prevalence, *models, correlation=0.0, pure=False):
    """Uno o dos modelos cuyo ruido tiene correlación 0.5, y ``correlation`` dentro de un grupo."""

    def draw(groups, rng):
        count, n = groups[-1] + 1, len(groups)
        y = (rng.random(count)[groups] if pure else rng.random(n)) < prevalence
        noise = np.sqrt(correlation) * rng.normal(size=(3, count))[:, groups]
        noise += np.sqrt(1 - correlation) * rng.normal(size=(3, n))
        noises = (noise[1:] + noise[0]) / np.sqrt(2)
        return y.astype(int), [m(y, each, rng) for m, each in zip(models, noises, strict=False)]

    @cache
    def truth():
        y, outputs = draw(np.arange(10**6), np.random.default_rng(0))
        values = [metric(y, each) for each in outputs]
        return values[0] - sum(values[1:])

    def study(rng):
        groups = layout(rng)
        y, outputs = draw(groups, rng)
        if min(len(np.unique(groups[y == label])) for label in (0, 1)) < 2:
            return study(rng)
        return Study(y, outputs, metric, truth(), _if_grouped(groups))

    return study


def decisions(metric, layout, prevalence, *cuts, correlation=0.0):
    """Dos modelos con puntuaciones normales, cada uno con su ``(separación, umbral)``."""

    def deciding(distance, threshold):
        return lambda y, noise, rng: (noise + distance * (y - 0.5) > threshold).astype(int)

    def of_rows(y, said):
        return metric(cl.confusion_matrix(y, said, labels=[0, 1]))

    models = (deciding(*cut) for cut in cuts)
    world = scores(of_rows, layout, prevalence, *models, correlation=correlation)
    return lambda rng: world(rng)._replace(metric=metric)


def value_of_cut(metric, prevalence, distance, threshold):
    """Lo que vale en la población uno de los modelos de ``decisions``."""
    flagged = special.ndtr(np.array([-distance, distance]) / 2 - threshold)
    rates = np.column_stack([1 - flagged, flagged])
    return metric(cl.ConfusionMatrix(rates * [[1 - prevalence], [prevalence]]))


def score_tables(function, n, classes, distance):
    """El promedio macro de un área, con ``n`` filas repartidas por igual entre las clases."""
    metric = partial(function, average="macro")

    @cache
    def truth():
        y = np.arange(10**6) % classes == 0
        return function(y, np.random.default_rng(0).normal(size=len(y)) + distance * y)

    def study(rng):
        y = np.append(np.arange(classes), rng.integers(classes, size=n - classes))
        table = rng.normal(size=(n, classes)) + distance * np.eye(classes)[y]
        return Study(y, [table], metric, truth(), None, classes)

    return study


def _if_grouped(groups):
    return None if groups[-1] + 1 == len(groups) else groups
