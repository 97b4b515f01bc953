"""Ejecuta los reentrenamientos con joblib, en orden y con una barra si tardan."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import sklearn
from joblib import Parallel, delayed, effective_n_jobs

from ..progress import with_watch

Item = TypeVar("Item")
Output = TypeVar("Output")

_UNCHECKED = {"skip_parameter_validation": True, "assume_finite": True}


def draw_seeds(rng: np.random.Generator, count: int) -> list[int]:
    """Una semilla por tarea, para que el resultado no dependa de quién ejecute cada una."""
    return [int(seed) for seed in rng.integers(2**63, size=count)]


def run(
    task: Callable[[Item], Output],
    items: Sequence[Item],
    *,
    n_jobs: int | None,
    title: str,
    checked: bool = False,
) -> Iterator[Output]:
    """Entrega ``task(item)`` para cada elemento, sin guardar los resultados.

    Salvo con ``checked``, las tareas no repiten las comprobaciones de scikit-learn: quien llama ya
    ha entrenado con ellas, y un parámetro mal puesto o un NaN en los datos habrían dado error.
    """
    config = sklearn.get_config() | ({} if checked else _UNCHECKED)
    batches = _batches(items, effective_n_jobs(n_jobs))
    calls = (delayed(_run_batch)(config, task, batch) for batch in batches)
    with closing(Parallel(n_jobs, batch_size=1, return_as="generator")(calls)) as results:
        yield from with_watch(chain.from_iterable(results), title, len(items))


def run_first(task: Callable[[Item], Output], item: Item) -> Output:
    """El entrenamiento que precede a ``run``: en este proceso y con todas las comprobaciones."""
    (output,) = with_watch(map(task, [item]), "Primer modelo", 1)
    return output


def _batches(items: Sequence[Item], workers: int) -> Iterator[Sequence[Item]]:
    """Lotes cada vez menores. Los de joblib crecen, y al final un núcleo espera parado a otro."""
    start = 0
    while left := len(items) - start:
        size = 1 if workers == 1 else min(16, 1 + left // (8 * workers))
        yield items[start : start + size]
        start += size


def _run_batch(
    config: dict[str, Any], task: Callable[[Item], Output], batch: Sequence[Item]
) -> list[Output]:
    with sklearn.config_context(**config):
        return [task(item) for item in batch]
