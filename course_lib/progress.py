"""La barra que aparece cuando un cálculo pasa de dos segundos."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sized
from contextlib import suppress
from threading import Timer
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_DELAY = 2
_MANY_ROWS = 10**6
_BAR = "{desc}: {percentage:3.0f} % |{bar}| {n_fmt} de {total_fmt}, faltan {remaining}"
# Sin el hilo que vigila las barras, que en un navegador no puede arrancar.
_Bar: Any = type("Bar", (tqdm,), {"monitor_interval": 0})


def with_progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterable[Item]:
    """Los mismos elementos. Si no son una lista, ``total`` dice cuántos serán."""
    if isinstance(items, Sized) and len(items) < 2:  # La barra solo saldría al terminar.
        return items
    # Un cuaderno no sabe borrar la barra: allí queda completa, en vez de un recuadro vacío.
    leave = not sys.stderr.isatty()
    bar: Iterable[Item] = _Bar(items, title, total, leave=leave, delay=_DELAY, bar_format=_BAR)
    return bar


def with_watch(items: Iterator[Item], title: str, total: int) -> Iterator[Item]:
    """``with_progress`` para pasos largos: la barra sale aunque no haya terminado el primero."""
    bar: Any = with_progress(items, title, total)
    watch = Timer(_DELAY + 0.1, bar.update, [0])
    with suppress(RuntimeError):  # En un navegador no hay hilos.
        watch.start()
    try:
        yield from bar
    finally:
        watch.cancel()


def over_columns(columns: Collection[Item], title: str, n_rows: int) -> Iterable[Item]:
    """``with_watch`` para un paso por columna. Con pocas filas, no compensa lanzar su hilo."""
    return columns if n_rows < _MANY_ROWS else with_watch(iter(columns), title, len(columns))


def announce(work: str) -> None:
    """Dice, solo en un terminal, que empieza un trabajo de varios pasos cortos."""
    if sys.stderr.isatty():
        print(f"{work}…", file=sys.stderr)
