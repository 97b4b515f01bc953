"""Poblaciones sin elegir: se sortean la métrica, el tamaño, las clases y los grupos."""

from functools import partial

import numpy as np
from scipy import optimize

import course_lib as cl

from . import measures
from .measures import INTERVAL, OWN, TEST
from .populations import (
    decisions,
    normal,
    predictions,
    probability,
    rows,
    scores,
    shares,
    unequal_groups,
    value_of_cut,
)

POPULATIONS, RUNS = 20, 600
OF_MATRICES = [
    *(cl.accuracy, cl.balanced_accuracy, cl.mcc, cl.kappa, cl.g_mean),
    *(partial(metric, average="macro") for metric in (cl.f1, cl.precision)),
    *(partial(metric, positive=1) for metric in (cl.f1, cl.precision, cl.recall)),
]
OF_TWO_CLASSES = [
    *(cl.balanced_accuracy, cl.kappa, cl.mcc, cl.g_mean),
    *(partial(cl.f1, average="macro"), partial(cl.f1, positive=1)),
]
OF_SCORES = [cl.roc_auc, cl.average_precision, cl.brier_score, cl.log_loss]


def population(rng, grouped):
    """Una función que da el mundo de uno o dos modelos, según lo que le falte a cada uno."""
    n = round(np.exp(rng.uniform(np.log(60), np.log(400))))
    layout, options = rows(n), {}
    if grouped:
        count = rng.choice([10, 15, 20, 30, 50])
        layout = unequal_groups(count, rng.choice([3, 6, 12]), rng.choice([0, 0.5, 1]))
        options = {"correlation": rng.choice([0.02, 0.1, 0.3]), "pure": rng.random() < 0.2}
    best, metric = rng.uniform(0.75, 0.95), rng.choice(OF_MATRICES + OF_SCORES)
    if metric in OF_MATRICES:
        k = rng.choice([2, 2, 3, 5, 8])
        priors, recalls = shares(k, rng.uniform(0, 2)), best - rng.uniform(0, 0.1, k)
        world, model = partial(predictions, metric, layout, priors), recalls.__sub__
    else:
        prevalence = rng.uniform(0.1, 0.5)
        kind = normal if metric in OF_SCORES[:2] else partial(probability, prevalence=prevalence)
        world, model = partial(scores, metric, layout, prevalence), lambda lack: kind(best - lack)
    return lambda *lacks: world(*map(model, lacks), **options)


def unlike_pair(rng, grouped):
    """Un empate y una ventaja entre un modelo atrevido y otro prudente, o constante."""
    n, prevalence = round(np.exp(rng.uniform(np.log(60), np.log(600)))), rng.uniform(0.1, 0.5)
    count = rng.choice([15, 30, 50])
    layout = unequal_groups(count, n / count, rng.choice([0, 0.8])) if grouped else rows(n)
    metric = rng.choice(OF_TWO_CLASSES)
    is_constant = metric in OF_TWO_CLASSES[:2] and rng.random() < 0.3
    cautious = rng.uniform(0.5, 2.5), np.inf if is_constant else rng.uniform(0.3, 1.3)
    value, bold = partial(value_of_cut, metric, prevalence), rng.uniform(-0.8, 0.2)
    tie = optimize.brentq(lambda distance: value(distance, bold) - value(*cautious), -9, 9)
    world = partial(decisions, metric, layout, prevalence, correlation=0.1 * grouped)
    return [world((tie + lead, bold), cautious) for lead in (0, 3.5 / np.sqrt(n * prevalence))]


def drawn(rng, populations=POPULATIONS, runs=RUNS):
    yield (
        *("Qué se mide", "Cobertura o nivel: mediana", "Peor", "Con un rival que cumple"),
        *("Dentro del límite", "Anchura o potencia relativa: mediana", "Peor"),
    )
    jobs = {
        "intervalos": (INTERVAL, lambda world, rng: measures.coverage(world(0), runs, rng)),
        "diferencias": (INTERVAL, lambda world, rng: measures.coverage(world(0, 0.07), runs, rng)),
        "pruebas": (
            TEST,
            lambda world, rng: measures.rejections(world(0.15, 0.15), world(0, 0.15), runs, rng),
        ),
    }
    for name, (bar, measure) in jobs.items():
        for grouped in (False, True):
            found = [measure(population(each, grouped), each) for each in rng.spawn(populations)]
            yield f"{name}, {'con' if grouped else 'sin'} grupos", *_summary(bar, found)
    for grouped in (False, True):
        pairs = ((unlike_pair(each, grouped), each) for each in rng.spawn(populations))
        found = [measures.rejections(*worlds, runs, each) for worlds, each in pairs]
        yield f"umbrales distintos, {'con' if grouped else 'sin'} grupos", *_summary(TEST, found)


def _summary(bar, found):
    promises = np.array([methods[OWN].promise for methods in found])
    pairs = [(methods[OWN], methods[name]) for methods in found if (name := bar.best(methods))]
    ratios = np.array([own.price / rival.price if rival.price else 1 for own, rival in pairs])
    return (
        f"{100 * np.median(promises):.1f}",
        f"{100 * promises[np.argmin(bar.sign * promises)]:.1f}",
        f"{len(pairs)} de {len(found)}",
        sum(bar.affords(*pair) for pair in pairs),
        f"{np.median(ratios):.2f}",
        f"{ratios[np.argmax(bar.sign * ratios)]:.2f}",
    )
