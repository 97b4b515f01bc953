"""El tiempo y el pico de memoria de cada función pública, de cien filas a diez millones.

Cada medida es una sola llamada en un proceso hijo. La memoria es la que la llamada añade a la de
sus datos; la de la orden ``course-lib`` es la del proceso entero. Solo funciona en Linux.
"""

import gc
import io
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.naive_bayes import GaussianNB

import course_lib as cl
from course_lib import plots

from .timing import duration, is_wanted, print_header, print_row, print_setting

Job = Callable[[Any], object]

COMMAND = """
import atexit, sys
from course_lib.cli import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()
"""


class Peak(int):
    """El pico de memoria, en kB, de un trabajo que ocurre en otro proceso."""


@cache
def rows(n: int, folder: Path) -> SimpleNamespace:
    """Dos modelos binarios con clases equilibradas, y las mismas filas en otras formas."""
    rng = np.random.default_rng(n)
    y = rng.integers(2, size=n)
    s, s2 = 1 / (1 + np.exp(-rng.normal(size=(2, n)) - 2 * y + 1))
    a, b = (s >= 0.5).astype(int), (s2 >= 0.5).astype(int)
    names = np.array(["No", "Sí"], dtype=object)
    text = [pd.Series(names[column]) for column in (y, a)]
    file = folder / f"{n}.csv"
    table = pd.DataFrame({"real": text[0], "predicción": text[1], "probabilidad": s.round(6)})
    table.to_csv(file, index=False)
    forms = {
        "text": text,
        "lists": [column.tolist() for column in text],
        "categories": [column.astype("category") for column in text],
        "table": rng.dirichlet([1, 1, 1], size=n),
        "y3": rng.permutation(np.arange(n) % 3),
        "ties": s.round(2),
        "groups": np.arange(n) // 5,
    }
    return SimpleNamespace(y=y, a=a, b=b, s=s, s2=s2, file=file, **forms)


def every_metric(cm: cl.ConfusionMatrix) -> None:
    for metric in (cl.accuracy, cl.error_rate, cl.balanced_accuracy, cl.g_mean, cl.mcc, cl.kappa):
        metric(cm)
    for metric in (cl.false_positive_rate, cl.negative_predictive_value, partial(cl.fbeta, beta=2)):
        metric(cm, average="macro")
    cl.expected_cost(cm, costs={(0, 1): 1})
    cl.per_class(cm)


def drawn(plot: Any, *data: Any, **options: Any) -> None:
    plot(*data, ax=Figure().subplots(), **options).figure.savefig(io.BytesIO())


def command(d: Any) -> Peak:
    """La orden entera, con su arranque, en un proceso que dice al acabar su pico de memoria."""
    words = ["informe", d.file, "--positiva", "Sí", "-o", d.file.with_suffix(".html")]
    errors = subprocess.run(
        [sys.executable, "-c", COMMAND, *words], capture_output=True, check=True
    )
    return Peak(errors.stderr.split(b"VmHWM:")[1].split()[0])


def matrix(d: Any, **options: Any) -> cl.ConfusionMatrix:
    return cl.confusion_matrix(d.y, d.a, **options)


def sweep(d: Any) -> cl.ThresholdSweep:
    return cl.threshold_sweep(d.y, d.s)


FIXED: dict[str, Job] = {
    "confusion_matrix y todas las métricas": lambda d: every_metric(matrix(d)),
    "confusion_matrix, Series de texto": lambda d: cl.confusion_matrix(*d.text),
    "confusion_matrix, listas": lambda d: cl.confusion_matrix(*d.lists),
    "confusion_matrix, categóricas": lambda d: cl.confusion_matrix(*d.categories),
    "multilabel_counts": lambda d: cl.multilabel_counts(d.table > 0.3, d.table > 0.4),
    "roc_auc": lambda d: cl.roc_auc(d.y, d.s),
    "roc_auc, muchos empates": lambda d: cl.roc_auc(d.y, d.ties),
    "roc_auc, tres clases": lambda d: cl.roc_auc(d.y3, d.table, average="macro"),
    "average_precision": lambda d: cl.average_precision(d.y, d.s),
    "threshold_sweep y best": lambda d: sweep(d).best(cl.f1),
    "top_k_accuracy": lambda d: cl.top_k_accuracy(d.y3, d.table, k=2),
    "brier_score y log_loss": lambda d: (cl.brier_score(d.y, d.s), cl.log_loss(d.y, d.s)),
    "reliability_bins y ECE": lambda d: cl.expected_calibration_error(d.y, d.s),
    "interval": lambda d: cl.interval(matrix(d), cl.f1),
    "interval, grupos de 5": lambda d: cl.interval(matrix(d, groups=d.groups), cl.f1),
    "auc_interval": lambda d: cl.auc_interval(d.y, d.s),
    "chance_test": lambda d: cl.chance_test(matrix(d), cl.f1),
    "mcnemar": lambda d: cl.mcnemar(d.y, d.a, d.b),
    "compare": lambda d: cl.compare(d.y, d.a, d.b, metric=cl.f1),
    "compare_auc": lambda d: cl.compare_auc(d.y, d.s, d.s2),
    "holm y corrected_t_test": lambda d: (
        cl.holm(d.s),
        cl.corrected_t_test(d.s, d.s2, n_train=90, n_test=10, method="nadeau-bengio"),
    ),
    "plots.confusion_matrix": lambda d: drawn(plots.confusion_matrix, matrix(d)),
    "plots.roc_curve": lambda d: drawn(plots.roc_curve, sweep(d)),
    "plots.precision_recall_curve": lambda d: drawn(plots.precision_recall_curve, sweep(d)),
    "plots.threshold_curve": lambda d: drawn(plots.threshold_curve, sweep(d), cl.f1),
    "plots.score_histogram": lambda d: drawn(plots.score_histogram, d.y, d.s),
    "plots.reliability_diagram": lambda d: drawn(
        plots.reliability_diagram, cl.reliability_bins(d.y, d.s)
    ),
    "plots.null_distribution": lambda d: drawn(plots.null_distribution, cl.chance_test(matrix(d))),
    "plots.intervals": lambda d: drawn(plots.intervals, {"A": cl.interval(matrix(d))}),
    "read_predictions": lambda d: cl.read_predictions(d.file),
    "report y su HTML": lambda d: cl.report(d.y, d.a, scores=d.s).to_html(),
    "course-lib informe": command,
}

REFITTING: dict[str, Job] = {
    "bootstrap_632, B = 200": lambda d: cl.bootstrap_632(GaussianNB(), d.table, d.y),
    "bootstrap_632, B = 800": lambda d: cl.bootstrap_632(
        GaussianNB(), d.table, d.y, n_resamples=800
    ),
    "permutation_test, M = 99": lambda d: cl.permutation_test(
        GaussianNB(), d.table, d.y, n_permutations=99
    ),
    "MajorityVoteBagging": lambda d: (
        cl.MajorityVoteBagging(GaussianNB()).fit(d.table, d.y).predict(d.table)
    ),
}

MANY_CLASSES: dict[str, Job] = {
    "1000 clases: matriz y métricas": lambda d: every_metric(matrix(d)),
    "1000 clases: interval": lambda d: cl.interval(matrix(d), cl.f1, average="macro"),
    "1000 clases: interval de una lambda": lambda d: cl.interval(
        matrix(d), lambda cm: (cm.diagonal / cm.true_totals).mean()
    ),
    "1000 clases: interval de una lambda que lee todas las celdas": lambda d: cl.interval(
        matrix(d), lambda cm: cm.counts.trace() / cm.total
    ),
    "1000 clases: chance_test": lambda d: cl.chance_test(matrix(d)),
    "1000 clases: chance_test con costes": lambda d: cl.chance_test(
        matrix(d), cl.expected_cost, costs={(i, i + 1): 5 for i in range(d.y.max())}
    ),
    "1000 clases: report y su HTML": lambda d: cl.report(d.y, d.a).to_html(),
}


def many_classes(n: int) -> SimpleNamespace:
    rng = np.random.default_rng(0)
    y = rng.integers(min(1000, n // 10), size=n)
    return SimpleNamespace(y=y, a=np.where(rng.random(n) < 0.7, y, rng.permutation(y)))


def measure(job: Job, data: Any) -> str:
    def child() -> None:
        before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
        result = job(data)
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        peak = result if isinstance(result, Peak) else peak
        answers.put(f"{duration(seconds)}, {peak / 1024:.0f} MB")

    gc.freeze()  # O el recolector, si pasa, recorrería los datos de todas las demás casillas.
    context = multiprocessing.get_context("fork")
    answers, process = context.SimpleQueue(), context.Process(target=child)
    process.start()
    process.join()
    return "falla" if answers.empty() else answers.get()


def table(jobs: dict[str, Job], sizes: list[int], make: Callable[[int], Any]) -> None:
    print_header("Trabajo", *(f"{n:,} filas".replace(",", " ") for n in sizes))
    for title in filter(is_wanted, jobs):
        jobs[title](make(100))  # Lo que solo ocurre la primera vez, como importar, no cuenta.
        print_row(title, *(measure(jobs[title], make(n)) for n in sizes))


def main() -> None:
    print_setting("matplotlib")
    with tempfile.TemporaryDirectory() as folder:
        binary = partial(rows, folder=Path(folder))
        table(REFITTING, [10**2, 10**4, 10**5], binary)
        table(MANY_CLASSES, [50_000], many_classes)
        table(FIXED, [10**2, 10**4, 10**6, 10**7], binary)


if __name__ == "__main__":
    main()
