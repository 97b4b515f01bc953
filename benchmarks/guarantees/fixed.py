"""Los escenarios de docs/garantias.md, y sus tablas. Ninguno sirvió para ajustar los métodos."""

from functools import partial

import numpy as np

import course_lib as cl

from . import measures
from .measures import INTERVAL, OWN, TEST
from .populations import (
    calibrated_like,
    equal_groups,
    normal,
    predictions,
    probability,
    rows,
    score_tables,
    scores,
    shares,
    unequal_groups,
)

RUNS = 1000
EVEN = shares(2)
macro_f1 = partial(cl.f1, average="macro")
rare_cost = partial(cl.expected_cost, costs={(3, 20): 100, (0, 1): 1})

MATRICES = {
    "exactitud 0.8; 60 filas": predictions(cl.accuracy, rows(60), EVEN, 0.8),
    "exactitud 0.996; 40 filas": predictions(cl.accuracy, rows(40), EVEN, 0.996),
    "F1; 150 filas, 15 % de positivos": predictions(cl.f1, rows(150), [0.85, 0.15], [0.93, 0.75]),
    "MCC; 80 filas, 30 % de positivos": predictions(cl.mcc, rows(80), [0.7, 0.3], [0.85, 0.75]),
    "media geométrica; 150 filas, 4 % de positivos": predictions(
        cl.g_mean, rows(150), [0.96, 0.04], [0.95, 0.85]
    ),
    "kappa cuadrático; 5 clases, 120 filas": predictions(
        partial(cl.kappa, weights="quadratic"), rows(120), shares(5), 0.75
    ),
    "F1 macro; 12 clases desiguales, 250 filas": predictions(
        macro_f1, rows(250), shares(12, 1.2), np.linspace(0.92, 0.6, 12)
    ),
    "F1 macro; 80 clases, 480 filas": predictions(macro_f1, rows(480), shares(80), 0.7),
    "coste de un error raro; 35 clases, 800 filas": predictions(
        rare_cost, rows(800), shares(35), 0.3
    ),
    "diferencia de exactitud; 120 filas": predictions(cl.accuracy, rows(120), EVEN, 0.9, 0.82),
    "diferencia de F1 macro; 8 clases, 200 filas": predictions(
        macro_f1, rows(200), shares(8, 1), 0.85, 0.75
    ),
}
GROUPS = {
    "exactitud; 40 grupos parecidos": predictions(
        cl.accuracy, equal_groups(40, 12), EVEN, 0.85, correlation=0.04
    ),
    "exactitud; 25 grupos desiguales": predictions(
        cl.accuracy, unequal_groups(25, 15, 1), EVEN, 0.88, correlation=0.25
    ),
    "exactitud; 8 grupos muy distintos": predictions(
        cl.accuracy, equal_groups(8, 30), EVEN, 0.92, correlation=0.4
    ),
    "F1 macro; 35 grupos, 3 clases": predictions(
        macro_f1, unequal_groups(35, 8), shares(3, 1), 0.8, correlation=0.15
    ),
    "exactitud equilibrada; 60 grupos de una clase": predictions(
        cl.balanced_accuracy,
        equal_groups(60, 6),
        [0.75, 0.25],
        [0.9, 0.75],
        correlation=0.35,
        pure=True,
    ),
    "diferencia de exactitud; 40 grupos": predictions(
        cl.accuracy, unequal_groups(40, 12, 0.5), EVEN, 0.85, 0.78, correlation=0.08
    ),
    "exactitud; 30 grupos iguales": predictions(cl.accuracy, equal_groups(30, 20), EVEN, 0.95),
    "exactitud 0.975; 24 grupos, errores sueltos": predictions(
        cl.accuracy, equal_groups(24, 12), EVEN, 0.975
    ),
    "exactitud 0.975; 24 grupos, errores en racimos": predictions(
        cl.accuracy, equal_groups(24, 12), EVEN, 0.975, correlation=0.5
    ),
    "AUC; 40 grupos": scores(cl.roc_auc, equal_groups(40, 6), 0.35, normal(0.8), correlation=0.3),
    "Brier; 40 grupos": scores(
        cl.brier_score, equal_groups(40, 6), 0.35, probability(0.8, 0.35), correlation=0.3
    ),
}
SCORES = {
    "AUC 0.82; 160 filas, 25 % de positivos": scores(
        cl.roc_auc, rows(160), 0.25, normal(0.82, 1.5)
    ),
    "AUC 0.98; 50 filas": scores(cl.roc_auc, rows(50), 0.4, normal(0.98)),
    "AUC macro; 6 clases, 120 filas": score_tables(cl.roc_auc, 120, 6, 1.2),
    "precisión media; 250 filas, 20 % de positivos": scores(
        cl.average_precision, rows(250), 0.2, normal(0.88)
    ),
    "precisión media; 250 filas, 5 % de positivos": scores(
        cl.average_precision, rows(250), 0.05, normal(0.85)
    ),
    "precisión media macro; 8 clases, 120 filas": score_tables(cl.average_precision, 120, 8, 1.8),
    "Brier; 120 filas": scores(cl.brier_score, rows(120), 0.25, probability(0.88, 0.25)),
    "pérdida logarítmica; 250 filas": scores(cl.log_loss, rows(250), 0.4, probability(0.85, 0.4)),
    "pérdida logarítmica; 80 filas, modelo demasiado seguro": scores(
        cl.log_loss, rows(80), 0.4, probability(0.97, 0.4, 3.5)
    ),
    "diferencia de AUC; 120 filas": scores(cl.roc_auc, rows(120), 0.35, normal(0.88), normal(0.8)),
    "diferencia de precisión media; 160 filas": scores(
        cl.average_precision, rows(160), 0.2, normal(0.88), normal(0.8)
    ),
    "diferencia de Brier; 120 filas": scores(
        cl.brier_score, rows(120), 0.4, probability(0.9, 0.4), probability(0.8, 0.4)
    ),
    "AUC 0.98; 200 filas, puntuaciones normales": scores(cl.roc_auc, rows(200), 0.3, normal(0.98)),
    "AUC 0.98; 200 filas, un 1.5 % de los positivos al final": scores(
        cl.roc_auc, rows(200), 0.3, normal(0.98, lost=0.015)
    ),
}
#: Lo que no se ve en la muestra tampoco lo ve un intervalo de anchura normal.
UNSEEN = {
    "exactitud; 30 grupos iguales, y un 5 % de ellos se falla entero": predictions(
        cl.accuracy, equal_groups(30, 20), EVEN, 0.95, broken=0.05
    ),
}


def _duel(world, metric, layout, classes, equal, better, rival, **options):
    """Dos mundos: en uno, el modelo A vale lo mismo que su rival; en el otro, es mejor."""
    return tuple(world(metric, layout, classes, a, rival, **options) for a in (equal, better))


def _luck(layout, priors, recall, **options):
    """Dos mundos: en uno, las predicciones no guardan relación con las clases; en el otro, sí."""
    world = partial(predictions, cl.balanced_accuracy, layout, priors, **options)
    return world(0.9, blind=True), world(recall)


_BOLD = probability(0.95, 0.35, 3)
TESTS = {
    "exactitud; 150 filas": _duel(predictions, cl.accuracy, rows(150), EVEN, 0.78, 0.9, 0.78),
    "sensibilidad; 120 filas, 15 % de positivos": _duel(
        predictions, cl.recall, rows(120), [0.85, 0.15], 0.55, 0.9, 0.55
    ),
    "exactitud; 24 grupos desiguales": _duel(
        predictions, cl.accuracy, unequal_groups(24, 14), EVEN, 0.75, 0.88, 0.75, correlation=0.07
    ),
    "F1; 160 filas, 15 % de positivos": _duel(
        predictions, cl.f1, rows(160), [0.85, 0.15], 0.8, 0.92, 0.8
    ),
    "F1 macro; 15 clases desiguales, 300 filas": _duel(
        predictions, macro_f1, rows(300), shares(15, 1), 0.7, 0.82, 0.7
    ),
    "MCC; 30 grupos": _duel(
        predictions,
        cl.mcc,
        unequal_groups(30, 8, 0.5),
        [0.7, 0.3],
        0.75,
        0.88,
        0.75,
        correlation=0.1,
    ),
    "exactitud equilibrada; errores opuestos": _duel(
        predictions,
        cl.balanced_accuracy,
        rows(140),
        [0.85, 0.15],
        [0.72, 0.92],
        [0.97, 0.97],
        [0.92, 0.72],
    ),
    "precisión; un modelo avisa mucho menos": _duel(
        predictions, cl.precision, rows(350), [0.75, 0.25], [0.97, 0.17], [0.99, 0.3], [0.85, 0.85]
    ),
    "AUC 0.78; 130 filas": _duel(
        scores, cl.roc_auc, rows(130), 0.35, normal(0.78), normal(0.89), normal(0.78)
    ),
    "AUC 0.72; 120 filas, 15 % de positivos": _duel(
        scores, cl.roc_auc, rows(120), 0.15, normal(0.72), normal(0.89), normal(0.72)
    ),
    "AUC 0.96; A deja al final un 3.5 % de los positivos": _duel(
        scores, cl.roc_auc, rows(180), 0.3, normal(0.96, lost=0.035), normal(0.992), normal(0.96)
    ),
    "AUC 0.975; 150 positivos, y A deja al final un 2.5 %": _duel(
        scores, cl.roc_auc, rows(300), 0.5, normal(0.975, lost=0.025), normal(0.995), normal(0.975)
    ),
    "AUC 0.96; puntuaciones normales": _duel(
        scores, cl.roc_auc, rows(180), 0.3, normal(0.96), normal(0.992), normal(0.96)
    ),
    "AUC; 30 grupos": _duel(
        scores,
        cl.roc_auc,
        unequal_groups(30, 5, 0.5),
        0.4,
        normal(0.78),
        normal(0.88),
        normal(0.78),
        correlation=0.25,
    ),
    "precisión media; 160 filas": _duel(
        scores, cl.average_precision, rows(160), 0.2, normal(0.78), normal(0.9), normal(0.78)
    ),
    "Brier; 130 filas": _duel(
        scores,
        cl.brier_score,
        rows(130),
        0.4,
        probability(0.78, 0.4),
        probability(0.9, 0.4),
        probability(0.78, 0.4),
    ),
    "pérdida logarítmica; A, demasiado seguro": _duel(
        scores,
        cl.log_loss,
        rows(120),
        0.35,
        _BOLD,
        probability(0.97, 0.35),
        calibrated_like(_BOLD, cl.log_loss, 0.35),
    ),
    "azar; 25 grupos mezclados y desiguales": _luck(
        unequal_groups(25, 7), [0.65, 0.35], 0.6, correlation=0.05
    ),
    "azar; 25 grupos de una clase": _luck(
        unequal_groups(25, 7), [0.65, 0.35], 0.68, correlation=0.2, pure=True
    ),
}
#: Poblaciones que dan a menudo las mismas muestras: lo que se gana en una se pierde en la otra.
TWINS = {
    "AUC 0.98; 200 filas, puntuaciones normales": (
        "AUC 0.98; 200 filas, un 1.5 % de los positivos al final"
    ),
    "AUC 0.96; puntuaciones normales": "AUC 0.96; A deja al final un 3.5 % de los positivos",
}


def matrices(rng):
    return _intervals(MATRICES, rng)


def groups(rng):
    return _intervals(GROUPS | UNSEEN, rng)


def score_metrics(rng):
    return _intervals(SCORES, rng)


def tests(rng):
    yield "Escenario", "Nivel", "Potencia", "Mejor rival", "Su nivel", "Potencia relativa", "Cumple"
    found = {
        title: measures.rejections(*worlds, 3 * _runs(worlds[0]) // 2, generator)
        for (title, worlds), generator in zip(TESTS.items(), rng.spawn(len(TESTS)), strict=True)
    }
    for title, methods in found.items():
        yield title, *map(_percent, methods[OWN]), *_versus(TEST, found, title)


def _intervals(worlds, rng):
    yield (
        *("Escenario", "Cobertura", "Anchura"),
        *("Mejor rival", "Su cobertura", "Anchura relativa", "Cumple"),
    )
    found = {
        title: measures.coverage(world, _runs(world), generator)
        for (title, world), generator in zip(worlds.items(), rng.spawn(len(worlds)), strict=True)
    }
    for title, methods in found.items():
        coverage, width = methods[OWN]
        yield title, _percent(coverage), f"{width:.3f}", *_versus(INTERVAL, found, title)


def _runs(world):
    """Con muchas clases cada estudio tarda bastante más, y se hacen la mitad."""
    return RUNS // 2 if world(np.random.default_rng(0)).classes > 10 else RUNS


def _versus(bar, found, title):
    """El mejor rival que cumple su promesa o, si no lo hay, el que más se acerca."""
    own, others = found[title][OWN], {n: s for n, s in found[title].items() if n != OWN}
    if not (name := bar.best(others)):
        name = max(others, key=lambda n: bar.sign * others[n].promise)
        verdict = "sí" if bar.keeps(own) else "**no**"
        return f"ninguno ({name})", _percent(others[name].promise), "—", verdict
    better = [n for n, sides in others.items() if bar.keeps(sides) and not bar.affords(own, sides)]
    twin = found.get(TWINS.get(title))
    if bar.keeps(own) and not better:
        verdict = "sí"
    elif bar.keeps(own) and twin and {n for n in [OWN, *better] if bar.keeps(twin[n])} == {OWN}:
        verdict = "paga por su gemela"
    else:
        verdict = "**no**"
    return name, _percent(others[name].promise), f"{own.price / others[name].price:.2f}", verdict


def _percent(fraction):
    return f"{100 * fraction:.1f}"


TABLES = matrices, groups, score_metrics, tests
