"""Las dos caras de ``cross_evaluate`` y de ``permutation_test``: docs/procedimientos.md."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import stats
from sklearn.model_selection import StratifiedGroupKFold, permutation_test_score

import course_lib as cl
from course_lib.metrics import facts

from .learners import Bayes, GiniStump, Midrange, NearestMean, NearestNeighbour, Stump, Tree

ALPHA = 0.05
#: Un rival cumple si su nivel no pasa de aquí, o si su cobertura llega hasta aquí.
MAX_LEVEL, MIN_COVERAGE = 0.075, 0.93
OURS = "cross_evaluate"


@dataclass(frozen=True)
class Population:
    """Dos bloques de atributos normales. En cada uno, el primero separa las clases.

    B usa un bloque que las separa ``gap`` desviaciones. El de A es igual o, con señal, llega a
    ``better``. Con ``size`` filas por grupo, cada grupo desplaza sus atributos y su prevalencia.
    """

    title: str
    learner: type
    n: int
    prevalence: float
    gap: float
    better: float
    features: int = 1
    size: int = 1
    metric: object = cl.accuracy
    #: Cuántos empates y cuántos estudios con un ganador se simulan.
    runs: tuple[int, int] = (500, 300)

    def draw(self, n, gaps, rng):
        groups = np.arange(n) // self.size
        X, chance = rng.normal(size=(n, 2, self.features)), np.full(n, self.prevalence)
        if self.size > 1:
            X += 0.7 * rng.normal(size=(groups[-1] + 1, 2, self.features))[groups]
            chance = rng.beta(self.prevalence, 1 - self.prevalence, groups[-1] + 1)[groups]
        y = (rng.random(n) < chance).astype(int)
        if not 2 <= y.sum() <= n - 2:
            return self.draw(n, gaps, rng)
        X[:, :, 0] += np.outer(y, gaps)
        return X, y, groups

    def score(self, block, X, y, X_new, y_new):
        if y.min() == y.max():
            predicted, scores = np.full(len(y_new), y[0]), np.full(len(y_new), float(y[0]))
        else:
            model = self.learner(block).fit(X, y)
            predicted, scores = model.predict(X_new), model.predict_proba(X_new)[:, 1]
        if facts(self.metric).reads != "matrix":
            return self.metric(y_new, scores) if y_new.min() < y_new.max() else np.nan
        counts = np.bincount(2 * y_new + predicted, minlength=4).reshape(2, 2)
        return self.metric(cl.ConfusionMatrix(counts))

    def truth(self, gaps, rng, sets=1500):
        """Lo que logran A y B, de media, entrenados con cuatro quintos de las filas."""
        values = []
        for _ in range(sets):
            old, new = self.draw(self.n * 4 // 5, gaps, rng), self.draw(1000, gaps, rng)
            values.append([self.score(block, *old[:2], *new[:2]) for block in (0, 1)])
        return np.mean(values, axis=0)


POPULATIONS = [
    Population("tocón; 150, 20 %", GiniStump, 150, 0.2, 1.2, 2.6),
    Population("tocón; 300, 10 %", GiniStump, 300, 0.1, 1.2, 2.7),
    Population("tocón; 400, 2 %", GiniStump, 400, 0.02, 1.5, 4.2),
    Population("corte; 40, 50 %, casi perfecto", Stump, 40, 0.5, 4, 0.8),
    Population("medias; 400, 50 %", NearestMean, 400, 0.5, 1.2, 1.8, features=2),
    Population("medias; 80, 50 %, solo ruido", NearestMean, 80, 0.5, 0, 2, features=20),
    Population("medias; 250, 3 %", NearestMean, 250, 0.03, 0.8, 3),
    Population("1-NN; 120, 50 %", NearestNeighbour, 120, 0.5, 1.5, 3, features=3),
    Population("1-NN; 12 grupos de 10", NearestNeighbour, 120, 0.5, 1, 3.5, features=2, size=10),
    Population("medias; 150, 15 %, F1", NearestMean, 150, 0.15, 1.3, 2.6, 4, metric=cl.f1),
    Population("medias; 120, 25 %, AUC", NearestMean, 120, 0.25, 0.8, 2, 6, metric=cl.roc_auc),
    Population(
        "medias; 200, 10 %, AP", NearestMean, 200, 0.1, 1, 2.3, 3, metric=cl.average_precision
    ),
    Population("medias; 100, 40 %, Brier", NearestMean, 100, 0.4, 1, 2, 4, metric=cl.brier_score),
    Population("medias; 6 grupos de 25", NearestMean, 150, 0.5, 1, 3.5, features=2, size=25),
    Population("tocón; 220, 15 %, F1", GiniStump, 220, 0.15, 1.4, 3, metric=cl.f1),
    Population("extremos; 200, 30 %", Midrange, 200, 0.3, 1.3, 2.5),
    Population("árbol; 100, 35 %", Tree, 100, 0.35, 1.2, 2.6, features=3, runs=(200, 100)),
    Population("Bayes; 160, 30 %", Bayes, 160, 0.3, 1, 2, features=4, runs=(200, 100)),
    Population("medias; 40, 50 %, casi perfecto", NearestMean, 40, 0.5, 3.4, 1),
]


class Rates(NamedTuple):
    """Lo que hace un método en los empates (``level``, ``coverage``, ``width``) y con un ganador.

    ``paired`` es la cobertura de la diferencia cuando no es 0: el nivel allí donde se mide la
    potencia.
    """

    level: float
    power: float
    coverage: float
    width: float
    paired: float


def cross_evaluate(rng, populations=POPULATIONS):
    yield (
        *("Modelo; filas, positivos", "Nivel", "Nivel de Z / t / 5×2 / Bayle", "Potencia"),
        *("Del mejor rival", "Cobertura", "De la diferencia", "De la del mejor rival", "Anchura"),
    )
    for population, generator in zip(populations, rng.spawn(len(populations)), strict=True):
        rivals = measure(population, generator)
        ours = rivals.pop(OURS)
        holding = [name for name, rival in rivals.items() if rival.level <= MAX_LEVEL]
        covering = [name for name, rival in rivals.items() if rival.coverage >= MIN_COVERAGE]
        best = max(holding, key=lambda name: rivals[name].power, default=None)
        narrowest = min(covering, key=lambda name: rivals[name].width, default=None)
        yield (
            population.title,
            _percent(ours.level),
            " / ".join(_percent(rival.level) for rival in rivals.values()),
            _percent(ours.power),
            f"{_percent(rivals[best].power)} ({best})" if best else "ninguno cumple",
            _percent(ours.coverage),
            _percent(ours.paired),
            _percent(rivals[best].paired) if best not in (None, "5×2") else "—",
            f"×{ours.width / rivals[narrowest].width:.2f} ({narrowest})"
            if narrowest
            else "ninguno cubre",
        )


def measure(population, rng):
    """Las ``Rates`` de cada método."""
    tie, apart = (population.gap,) * 2, (population.better, population.gap)
    true_a, true_b = population.truth(apart, rng)
    tied, different = (
        [_study(population, gaps, rng) for _ in range(count)]
        for gaps, count in zip((tie, apart), population.runs, strict=True)
    )
    rates = {}
    for name in tied[0]:
        null, alone, _ = map(np.array, zip(*(study[name] for study in tied), strict=True))
        signal, _, paired = map(np.array, zip(*(study[name] for study in different), strict=True))
        rates[name] = Rates(
            level=np.mean(null <= ALPHA),
            power=np.mean(signal <= ALPHA),
            coverage=_covers(alone, true_b),
            width=np.diff(np.nan_to_num(alone).clip(0, 1)).mean(),
            paired=_covers(paired, true_a - true_b),
        )
    return rates


def _study(population, gaps, rng):
    """Con unos mismos datos, el p-valor de cada método y sus intervalos de B y de A − B.

    Un método que no da límites no cubre.
    """
    X, y, groups = population.draw(population.n, gaps, rng)
    models = {"A": population.learner(0), "B": population.learner(1)}
    given = groups if population.size > 1 else None
    result = cl.cross_evaluate(models, X, y, population.metric, groups=given, rng=rng)
    found = {}
    for name, method in {OURS: "halving", "Z": "conservative-z"}.items():
        paired, alone = result.compare("A", "B", method=method), result.interval("B", method=method)
        found[name] = paired.pvalue, (alone.low, alone.high), (paired.low, paired.high)

    def scores(test):
        return [population.score(b, X[~test], y[~test], X[test], y[test]) for b in (0, 1)]

    def held_out(share):
        return rng.permutation(groups[-1] + 1)[groups] < round(share * (groups[-1] + 1))

    # La t corregida de Nadeau y Bengio, con sus 15 particiones.
    tests = [held_out(0.2) for _ in range(15)]
    a, b = np.array([row for row in map(scores, tests) if not np.isnan(row).any()]).T
    sizes = {"n_train": np.sum(~tests[0]), "n_test": np.sum(tests[0]), "method": "nadeau-bengio"}
    paired, alone = cl.corrected_t_test(a, b, **sizes), cl.corrected_t_test(b, 0 * b, **sizes)
    found["t"] = paired.pvalue, (alone.low, alone.high), (paired.low, paired.high)
    # La t de 5×2 pliegues de Dietterich entrena con la mitad: su intervalo sería de otra cosa.
    halves = [held_out(0.5) for _ in range(5)]
    d = np.array([[np.subtract(*scores(side)) for side in (half, ~half)] for half in halves])
    pvalue = _two_sided(d[0, 0], np.sqrt(d.var(axis=1, ddof=1).mean()), 5)
    found["5×2"] = pvalue, (np.nan, np.nan), (np.nan, np.nan)
    # Bayle et al. toman por independientes los aciertos fuera de pliegue; aquí, los de cada grupo.
    if population.metric is cl.accuracy:
        hits = [(p == y).reshape(-1, population.size) for p in result.predictions.y_pred.values()]
        a, b = np.mean(hits, axis=2)
        limits = (x.mean() + np.array([-1.96, 1.96]) * stats.sem(x) for x in (b, a - b))
        found["Bayle"] = _two_sided(np.mean(a - b), stats.sem(a - b), np.inf), *limits
    return found


SHUFFLED = [
    Population("medias; 60, 50 %", NearestMean, 60, 0.5, 0, 1.1, features=3),
    Population("tocón; 100, 10 %", GiniStump, 100, 0.1, 0, 2.2, metric=cl.balanced_accuracy),
    Population("1-NN; 60, 30 %", NearestNeighbour, 60, 0.3, 0, 2, features=3),
    Population("medias; 20 grupos de 6", NearestMean, 120, 0.5, 0, 1.3, features=3, size=6),
]


def permutation_test(rng, populations=SHUFFLED, runs=(400, 200)):
    yield "Modelo; filas, positivos", "Nivel", "De scikit-learn", "Potencia", "De scikit-learn"
    for population in populations:
        rates = [
            np.mean([_shuffled(population, gap, rng) <= ALPHA for _ in range(count)], axis=0)
            for gap, count in zip((0, population.better), runs, strict=True)
        ]
        yield population.title, *map(_percent, np.ravel(rates))


def _shuffled(population, gap, rng):
    """Nuestro p-valor y el de ``permutation_test_score``, con dos pliegues y 19 permutaciones."""
    X, y, groups = population.draw(population.n, (gap, 0), rng)
    options, folds = {"n_permutations": 19}, 2
    if population.size > 1:
        # Sin una cuarta parte de las filas, los grupos quedan de tamaños distintos.
        kept = rng.random(len(y)) < 0.75
        X, y, groups = X[kept], y[kept], groups[kept]
        options["groups"], folds = groups, StratifiedGroupKFold(2)
    model = population.learner(0)
    with warnings.catch_warnings(action="ignore"):
        ours = cl.permutation_test(model, X, y, population.metric, cv=2, rng=rng, **options)
        *_, theirs = permutation_test_score(
            model,
            X,
            y,
            cv=folds,
            scoring=lambda m, X, y: population.metric(cl.confusion_matrix(y, m.predict(X))),
            random_state=int(rng.integers(2**31)),
            **options,
        )
    return np.array([ours.pvalue, theirs])


def _covers(limits, truth):
    low, high = np.transpose(limits)
    return np.mean((low <= truth) & (truth <= high))


def _two_sided(value, error, df):
    return 2 * stats.t.sf(abs(value) / error, df) if error else float(value == 0)


def _percent(rate):
    return f"{100 * rate:.1f}"


TABLES = cross_evaluate, permutation_test
