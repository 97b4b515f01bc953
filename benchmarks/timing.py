"""Cómo se mide y cómo se escribe un tiempo."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version


def fastest(*calls: Callable[[], object], budget: float = 3) -> list[float]:
    """El mejor tiempo de cada llamada. Se alternan, para que el ruido les afecte por igual."""
    best, rounds, start = [float("inf")] * len(calls), 0, time.perf_counter()
    while rounds < 2 or time.perf_counter() - start < budget:
        for i, call in enumerate(calls):
            before = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - before)
        rounds += 1
    return best


def command_time(line: str, folder: str) -> float:
    """El tiempo de CPU de una orden de ``course-lib``, ejecutada en esa carpeta."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "course_lib.cli", *line.split()]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return sum(os.times()[2:4]) - before


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def is_wanted(title: str) -> bool:
    """¿Contiene el título alguna de las palabras de la línea de órdenes, si las hay?"""
    return len(sys.argv) == 1 or any(word in title for word in sys.argv[1:])


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_setting(*packages: str) -> None:
    names = ("numpy", "pandas", "scipy", "scikit-learn", *packages)
    versions = ", ".join(f"{name} {version(name)}" for name in names)
    print(f"Python {platform.python_version()}, {versions}; {os.cpu_count()} núcleos.")
