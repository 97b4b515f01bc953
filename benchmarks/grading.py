"""Lo que tarda ``course-lib calificar``, y cuántas estimaciones honradas salen optimistas."""

import io
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd

import course_lib as cl
from course_lib.teaching.assignments.splitting import make_assignment

from .timing import command_time, duration, print_header, print_row, print_setting

STUDENTS, SECONDS = 200, 10
#: Filas de la tabla, clases, métrica y si hay grupos.
SETTINGS = [
    (1000, 2, "equilibrada", False),
    (10_000, 2, "equilibrada", False),
    (10_000, 2, "exactitud", False),
    (3000, 5, "f1", False),
    (3000, 2, "equilibrada", True),
]


def hand_in(folder: Path, n: int, k: int, scoring: str, by_group: bool) -> None:
    """Una clave y el ZIP de una clase en la que no hay dos entregas iguales."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(n), "casa": rng.integers(n // 5, size=n)})
    text = io.StringIO(table.assign(clase=rng.integers(k, size=n)).to_csv())
    key = make_assignment(text, seed=0, scoring=scoring, groups="casa" if by_group else None).key
    (folder / "clave_privada.json").write_text(key.to_json(), "utf-8")
    truth = pd.Series({case.id: case.label for case in key.cases}, name="predicción")
    with zipfile.ZipFile(folder / "entregas.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, skill in enumerate(np.linspace(0.3, 0.8, STUDENTS)):
            said = truth.where(rng.random(len(truth)) < skill, rng.permutation(truth.to_numpy()))
            content = said.rename_axis("id").to_frame().assign(esperado=0.8).to_csv()
            archive.writestr(f"Estudiante_{number}_assignsubmission_file/entrega.csv", content)


def timing() -> None:
    print_header(f"Calificar {STUDENTS} entregas", "Tiempo de CPU", "Objetivo")
    for n, k, scoring, by_group in SETTINGS:
        with tempfile.TemporaryDirectory() as folder:
            hand_in(Path(folder), n, k, scoring, by_group)
            seconds = command_time("calificar entregas.zip --clave . -o notas", folder)
            assert pd.read_csv(Path(folder, "notas.csv"))["puntuación"].count() == STUDENTS
        title = f"{3 * n // 10} casos de prueba, {k} clases, {scoring}{', grupos' * by_group}"
        print_row(title, duration(seconds), f"{SECONDS} s{' (no llega)' * (seconds > SECONDS)}")


def honest_estimates(runs: int = 4000) -> None:
    """Un modelo que acierta el 80 % de cada clase, con 300 casos de prueba y prevalencia 0.3."""
    rng = np.random.default_rng(0)
    print_header("Estimación insesgada, medida en", "Sale optimista")
    for n in (700, 175):
        sizes, count = np.array([0.3, 0.7]), 0
        for _ in range(runs):
            own = np.mean(rng.binomial((n * sizes).round().astype(int), 0.8) / (n * sizes).round())
            a, b = rng.binomial([90, 210], 0.8)
            matrix = cl.ConfusionMatrix([[a, 90 - a], [210 - b, b]])
            count += own > cl.interval(matrix, cl.balanced_accuracy, rng=0).high
        print_row(f"{n} casos", f"{100 * count / runs:.1f} %")


if __name__ == "__main__":
    print_setting()
    timing()
    honest_estimates()
