"""Lo que devuelve cada conjunto de datos, y cómo se leen los que viajan con el paquete."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import pandas as pd

from ..display import Result
from ..metrics import Costs


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Result):
    """``X`` (atributos numéricos), ``y`` (la clase) y ``frame`` (la tabla completa y legible).

    ``groups`` dice qué filas van juntas y ``costs`` da los costes publicados, si los hay.
    ``credit`` nombra a los autores, la fuente y la licencia.
    """

    name: str
    X: pd.DataFrame
    y: pd.Series
    frame: pd.DataFrame
    credit: str
    groups: pd.Series | None = None
    costs: Costs | None = None

    def _title(self) -> str:
        return self.name

    def _rows(self) -> dict[str, str]:
        sizes = self.y.value_counts().sort_index()
        return {
            "filas": str(len(self.y)),
            "atributos": str(self.X.shape[1]),
            "clases": ", ".join(f"{label} ({size})" for label, size in sizes.items()),
        }


def read_data(name: str, **options: Any) -> pd.DataFrame:
    """Un archivo de ``data/``, con las opciones de ``pandas.read_csv``."""
    with (files(__package__) / "data" / name).open("rb") as source:
        table: pd.DataFrame = pd.read_csv(source, **options)
    return table
