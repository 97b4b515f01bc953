"""Las dos caras de una garantía: cubrir sin ensancharse, y no ver de más sin dejar de ver."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

import course_lib as cl

from . import rivals

MIN_COVERAGE, MAX_WIDTH = 0.93, 1.25
MAX_LEVEL, MIN_POWER = 0.065, 0.9
OWN = "course_lib"


class Sides(NamedTuple):
    """La cobertura y la anchura media de un intervalo, o el nivel y la potencia de una prueba."""

    promise: float
    price: float


class Bar(NamedTuple):
    """Lo que se exige. ``sign`` es 1 si conviene una promesa alta y un precio bajo, y si no, −1."""

    promise: float
    ratio: float
    sign: int

    def keeps(self, sides):
        return self.sign * (sides.promise - self.promise) >= 0

    def best(self, methods):
        """El nombre del mejor rival que cumple su promesa, si hay alguno."""
        valid = [name for name, sides in methods.items() if name != OWN and self.keeps(sides)]
        return min(valid, key=lambda name: self.sign * methods[name].price, default=None)

    def affords(self, own, rival):
        return self.sign * (self.ratio * rival.price - own.price) >= 0


INTERVAL, TEST = Bar(MIN_COVERAGE, MAX_WIDTH, 1), Bar(MAX_LEVEL, MIN_POWER, -1)


def coverage(world, runs, rng, with_rivals=True):
    """Los dos lados de cada intervalo. No cuentan los estudios en los que la métrica es 0/0."""
    found = defaultdict(list)
    for _ in range(runs):
        study = world(rng)
        own = _own(study, rng)
        if np.isnan(own.value if len(study.outputs) == 1 else own.difference):
            continue
        limits = {OWN: (own.low, own.high)}
        with np.errstate(all="ignore"):
            limits |= rivals.intervals(study, rng) if with_rivals else {}
        for method, (low, high) in limits.items():
            found[method].append((low - 1e-12 <= study.truth <= high + 1e-12, high - low))
    return {method: Sides(*np.nanmean(pairs, axis=0)) for method, pairs in found.items()}


def rejections(null, signal, runs, rng, with_rivals=True):
    """Con qué frecuencia da cada prueba p ≤ 0.05 sin nada que encontrar y con una señal."""
    found = defaultdict(lambda: ([], []))
    for side, (world, times) in enumerate([(null, runs), (signal, runs // 3)]):
        for _ in range(times):
            for method, pvalue in _pvalues(world(rng), rng, with_rivals).items():
                found[method][side].append(pvalue <= 0.05)
    return {method: Sides(*map(np.mean, sides)) for method, sides in found.items()}


def _own(study, rng):
    function = cl.interval if len(study.outputs) == 1 else cl.compare
    options = {"labels": range(study.classes), "n_resamples": rivals.RESAMPLES, "rng": rng}
    return function(study.y, *study.outputs, study.metric, groups=study.groups, **options)


def _pvalues(study, rng, with_rivals):
    if len(study.outputs) == 2:
        own, others = _own(study, rng), rivals.pvalues
        if np.isnan(own.difference):  # La métrica es 0/0: el estudio no cuenta para nadie.
            return {}
    else:
        options = {"labels": range(study.classes), "groups": study.groups}
        cm = cl.confusion_matrix(study.y, *study.outputs, **options)
        own = cl.chance_test(cm, study.metric, n_permutations=199, rng=rng)
        others = rivals.chance_pvalues
    with np.errstate(all="ignore"):
        return {OWN: own.pvalue} | (others(study, rng) if with_rivals else {})
