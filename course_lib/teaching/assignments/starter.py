"""El cuaderno de partida. Solo necesita pandas y scikit-learn."""

import json
import re
from importlib import resources
from string import Template
from typing import Any

from ...metrics import metric_name
from ...text import printable
from .key import GROUP, METRICS
from .splitting import Assignment


def starter_notebook(assignment: Assignment) -> str:
    """El texto del ``.ipynb``. Lo que viene de la tabla entra solo como literales de Python."""
    key, train = assignment.key, assignment.train
    _, function = METRICS[key.scoring]
    options = ""
    if key.scoring == "f1":
        one_class = "" if key.positive is None else f", labels=[{key.positive!r}]"
        options = f'{one_class}, average="macro", pos_label=None, zero_division=0'
    by_group = key.groups is not None
    units = (
        train.groupby(key.target)[GROUP].nunique() if by_group else train[key.target].value_counts()
    )
    values = {
        "target": repr(key.target),
        "groups": (
            f'grupos = entrenamiento.pop("{GROUP}")  # ningún grupo de prueba está entre estos'
            if by_group
            else "grupos = None  # las filas son independientes"
        ),
        "function": function,
        "scorer": function + options,
        "metric": printable(metric_name(key.metric)),
        "splitter": "StratifiedGroupKFold" if by_group else "StratifiedKFold",
        "folds": max(2, min(5, int(units.min()))),
    }
    text = resources.files(__package__).joinpath("starter.md").read_text("utf-8")
    parts = re.split(r"```(?:python)?\n", text)[:-1]
    notebook = {
        "cells": [
            _cell(i, Template(part.strip()).substitute(values)) for i, part in enumerate(parts)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _cell(index: int, source: str) -> dict[str, Any]:
    """El texto y el código se alternan."""
    cell = {"id": f"celda-{index}", "cell_type": "markdown", "metadata": {}, "source": source}
    return (
        cell | {"cell_type": "code", "execution_count": None, "outputs": []} if index % 2 else cell
    )
