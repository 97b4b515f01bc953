"""Una carpeta por capítulo, ``chNN``, con sus ejercicios, cuestionario, explorador y examen."""

import importlib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def folders() -> dict[int, Path]:
    """La carpeta de cada capítulo, por su número.

    >>> folders()[2].name
    'ch02'
    """
    return {int(path.name[2:]): path for path in sorted(Path(__file__).parent.glob("ch[0-9][0-9]"))}


def load(chapter: int, part: str) -> dict[str, Any]:
    """Lo que define un módulo de un capítulo; nada, si ese capítulo no lo tiene.

    >>> "EXERCISES" in load(2, "exercises"), load(99, "exercises")
    (True, {})
    """
    folder = folders().get(chapter)
    if folder is None or not (folder / f"{part}.py").is_file():
        return {}
    return vars(importlib.import_module(f"{__name__}.{folder.name}.{part}"))
