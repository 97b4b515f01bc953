"""De las opciones de coste al diccionario {(real, predicha): coste}."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from ..display import quote
from . import values

if TYPE_CHECKING:
    from ..files import Predictions
    from ..labels import Label
    from ..metrics import Costs


def cell_costs(entries: list[str], data: Predictions) -> Costs:
    """Los costes escritos como REAL:PREDICHA=COSTE."""
    costs: dict[tuple[Label, Label], float] = {}
    for entry in entries:
        pair, _, cost = entry.rpartition("=")
        if ":" not in pair:
            raise typer.BadParameter(
                f"--coste espera REAL:PREDICHA=COSTE, como malo:bueno=5, y no {quote(entry)}."
            )
        cell = _cell(pair, data)
        if cell in costs:
            raise typer.BadParameter(f"--coste repite {quote(pair)}. Deja solo uno.")
        costs[cell] = values.amount(cost, "--coste")
    return costs


def _cell(pair: str, data: Predictions) -> tuple[Label, Label]:
    """Una clase puede llevar «:» en su nombre: vale el corte que deja una a cada lado."""
    *cuts, last = [position for position, character in enumerate(pair) if character == ":"]
    for cut in cuts:
        with suppress(ValueError):
            return data.label(pair[:cut]), data.label(pair[cut + 1 :])
    return data.label(pair[:last]), data.label(pair[last + 1 :])
