"""Lo que cuesta leer un archivo de predicciones, y rechazar uno con demasiadas filas."""

import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.files.limits import MAX_ROWS

from .scale import COMMAND
from .timing import duration, fastest, print_header, print_row, print_setting

TIMES_PANDAS, SECONDS, MEGABYTES = 4, 3, 500


def predictions(n: int) -> dict[str, tuple[pd.DataFrame, dict[str, str]]]:
    """Unas mismas filas, con las opciones de cada forma de guardarlas."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n)
    scores = 1 / (1 + np.exp(-rng.normal(size=n) - 2 * y + 1))
    numbers = pd.DataFrame({"real": y, "predicción": (scores >= 0.5) * 1, "probabilidad": scores})
    names = {column: np.array(["No", "Sí"])[numbers[column]] for column in ("real", "predicción")}
    texts = numbers.assign(**names).round(6)
    features = pd.DataFrame(rng.integers([2, 2, 90], size=(n, 3)), columns=["fuma", "bebe", "edad"])
    points = (1000 * scores).round(1)
    many = pd.DataFrame(rng.integers(1000, size=(n, 2)), columns=["real", "predicción"])
    return {
        "clases de texto": (texts, {}),
        "clases 0 y 1, todos los decimales": (numbers, {}),
        "Excel en español": (texts, {"sep": ";", "decimal": ",", "encoding": "cp1252"}),
        "con un identificador": (texts.rename_axis("id").reset_index(), {}),
        "con un nombre de archivo": (texts.rename("{}.jpg".format).reset_index(), {}),
        "ordenado por clase": (texts.sort_values("real"), {}),
        "con atributos": (pd.concat([features, numbers.round(4)], axis=1), {}),
        "con puntuaciones de 0 a 1000": (numbers.iloc[:, :2].assign(score=points), {}),
        "1000 clases, sin probabilidad": (many, {}),
    }


def reading(path: Path) -> None:
    print_header("Un millón de filas", "course_lib", "pandas.read_csv", "Veces", "Objetivo")
    for title, (table, options) in predictions(10**6).items():
        table.to_csv(path, index=False, **options)
        calls = partial(cl.read_predictions, path), partial(pd.read_csv, path, **options)
        assert calls[0]().y_true.tolist() == table["real"].tolist()
        ours, theirs = fastest(*calls)
        target = f"{TIMES_PANDAS}{'' if ours <= TIMES_PANDAS * theirs else ' (no llega)'}"
        print_row(title, duration(ours), duration(theirs), f"{ours / theirs:.2g}", target)


def refusing(path: Path) -> None:
    print_header("Rechazar 21 millones de filas", "Tiempo de CPU", "Memoria", "Objetivo")
    for row in ("1,0,0.5\n", "enfermo,enfermo,0.12345678901234567\n"):
        with path.open("w") as file:
            file.write("real,pred,prob\n")
            file.writelines([row * (MAX_ROWS // 20)] * 21)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-c", COMMAND, "informe", path]
        status = subprocess.run(command, capture_output=True, text=True).stderr
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        assert "millones de casos" in status
        peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
        missed = "" if seconds <= SECONDS and peak <= MEGABYTES else " (no llega)"
        size, target = path.stat().st_size // 10**6, f"{SECONDS} s y {MEGABYTES} MB{missed}"
        print_row(f"archivo de {size} MB", duration(seconds), f"{peak:.0f} MB", target)


def main() -> None:
    print_setting()
    with tempfile.TemporaryDirectory() as folder:
        for part in (reading, refusing):
            part(Path(folder, "predicciones.csv"))


if __name__ == "__main__":
    main()
