"""La clave privada de una tarea: todo lo que hace falta para calificarla."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...display import quote
from ...metrics import Metric, accuracy, balanced_accuracy, f1, kappa

FORMAT, VERSION = "clave de course-lib tarea", 1

#: Las columnas que añade la tarea.
ID, GROUP = "id", "grupo"

#: Cada opción de ``--metrica``, con la métrica y la función equivalente de scikit-learn.
METRICS: dict[str, tuple[Metric, str]] = {
    "equilibrada": (balanced_accuracy, "balanced_accuracy_score"),
    "exactitud": (accuracy, "accuracy_score"),
    "f1": (f1, "f1_score"),
    "kappa": (kappa, "cohen_kappa_score"),
}


@dataclass(frozen=True)
class Case:
    """Una fila de prueba. ``row`` es su número entre las filas de datos de la tabla original."""

    id: str
    label: str
    group: str | None
    row: int


@dataclass(frozen=True)
class Key:
    """``target`` es el nombre de la columna que se predice, y ``scoring``, uno de ``METRICS``."""

    seed: int
    target: str
    scoring: str
    positive: str | None
    cases: list[Case]

    @property
    def classes(self) -> list[str]:
        return sorted({case.label for case in self.cases})

    @property
    def groups(self) -> list[str | None] | None:
        return None if self.cases[0].group is None else [case.group for case in self.cases]

    @property
    def metric(self) -> Metric:
        metric, _ = METRICS[self.scoring]
        if metric is not f1:
            return metric
        if self.positive is None:
            return partial(f1, average="macro")
        return partial(f1, positive=self.positive)

    def to_json(self) -> str:
        content = {
            "formato": FORMAT,
            "version": VERSION,
            "semilla": str(self.seed),  # como número, muchos programas la redondearían
            "objetivo": self.target,
            "metrica": self.scoring,
            "positiva": self.positive,
            "casos": [
                {"id": case.id, "clase": case.label, "grupo": case.group, "fila": case.row}
                for case in self.cases
            ],
        }
        return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def read_key(path: Path) -> Key:
    """La clave guardada en ese archivo."""
    try:
        content = json.loads(path.read_bytes())
        if content["formato"] != FORMAT:
            raise KeyError("formato")
        if content["version"] == VERSION:
            cases = [Case(c["id"], c["clase"], c["grupo"], c["fila"]) for c in content["casos"]]
            options = content["objetivo"], content["metrica"], content["positiva"]
            key = Key(int(content["semilla"]), *options, cases)
            if key.scoring not in METRICS or len(key.classes) < 2:
                raise KeyError("casos")
            return key
    except OSError:
        raise ValueError(f"No se puede leer la clave {quote(path)}. Revisa su ruta.") from None
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{quote(path)} no es una clave de «course-lib tarea», o está dañada. Indica el "
            "archivo clave_privada.json."
        ) from None
    raise ValueError(
        f"La clave tiene la versión {quote(content['version'])} del formato, y este course-lib lee "
        f"la {VERSION}. Actualiza el paquete."
    )
