"""Las órdenes ``course-lib tarea`` y ``course-lib calificar``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..display import named, quote
from ..progress import announce
from ..saving import check_destination, write_atomically
from ..text import printable
from . import values
from .values import option

KEY_FILE, PUBLIC_FOLDER = "clave_privada.json", "para_estudiantes"


def assignment(
    table: Annotated[str, typer.Argument(metavar="TABLA")],
    output: Annotated[str, option("-o --salida", "CARPETA", "Obligatoria. Una carpeta nueva.")],
    target: Annotated[str | None, option("--real", "COL", "La clase que hay que predecir.")] = None,
    groups: Annotated[
        str | None,
        option("--grupo", "COL", "Filas que no deben separarse, como las de un paciente."),
    ] = None,
    test_share: Annotated[
        str, option("--prueba", "PARTE", "Qué parte se reserva para la prueba; 0.3 si falta.")
    ] = "0.3",
    scoring: Annotated[
        str, option("--metrica", "NOMBRE", "equilibrada (si falta), exactitud, f1 o kappa.")
    ] = "equilibrada",
    positive: Annotated[
        str | None, option("--positiva", "CLASE", "Con f1, la clase buscada; si falta, el macro.")
    ] = None,
    ignore: Annotated[
        list[str] | None, option("--ignorar", "COL", "Columna que no se reparte. Se repite.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        option(
            "--conservar",
            "COL",
            "Se reparte aunque sea dudosa; la clase, aunque haya filas parecidas.",
        ),
    ] = None,
    sheet: Annotated[str | None, option("--hoja", "NOMBRE", "Hoja del XLSX.")] = None,
    spellings: Annotated[
        str | None, option("--grafias", "unir|separar", "Qué hacer con «Sí» y «si» en la clase.")
    ] = None,
    seed: Annotated[
        str | None, option("--semilla", "N", "Para repetir una tarea, la de su clave.")
    ] = None,
) -> None:
    """Parte tu tabla en una tarea: datos, cuaderno y clave privada."""
    from ..teaching.assignments.key import METRICS
    from ..teaching.assignments.splitting import make_assignment
    from ..teaching.assignments.starter import starter_notebook

    share = values.number(test_share, "--prueba")
    if not 0 < share < 1:
        raise typer.BadParameter(f"--prueba va entre 0 y 1, como 0,3, y no {quote(test_share)}.")
    if scoring not in METRICS:
        raise typer.BadParameter(f"--metrica admite {named(METRICS)}, y no {quote(scoring)}.")
    if positive is not None and scoring != "f1":
        raise typer.BadParameter("--positiva solo tiene sentido con --metrica f1.")
    announce("Leyendo y partiendo la tabla")
    made = make_assignment(
        table,
        seed=values.secret_seed(seed),
        target=target,
        groups=groups,
        test_share=share,
        scoring=scoring,
        positive=positive,
        ignore=ignore or (),
        keep=keep or (),
        sheet=sheet,
        spellings=values.spellings(spellings),
    )
    public = _new_folder(Path(output))
    key = public.parent / KEY_FILE
    # La clave va primero: si algo falla, no queda una tarea que nadie puede calificar.
    write_atomically(key, made.key.to_json())
    for name, rows in (("entrenamiento.csv", made.train), ("prueba.csv", made.test)):
        write_atomically(public / name, "\ufeff" + rows.to_csv(index=False, lineterminator="\n"))
    write_atomically(public / "inicio.ipynb", starter_notebook(made))
    print(
        f"Se predice {quote(made.key.target)}, con {len(made.train)} casos de entrenamiento y "
        f"{len(made.test)} de prueba.\nColumnas de la prueba: {named(made.test, limit=15)}.\n"
        f"Reparte solo la carpeta {quote(public)}.\nGuarda {quote(key)}: tiene las respuestas."
    )
    for note in made.notes:
        print(f"Aviso: {note}", file=sys.stderr)


def _new_folder(folder: Path) -> Path:
    """La carpeta pública. Otra tarea nunca se pisa: su clave puede ser la única copia."""
    public = folder / PUBLIC_FOLDER
    try:
        if (folder / KEY_FILE).exists():
            raise FileExistsError
        public.mkdir(parents=True)
    except FileExistsError:
        raise ValueError(
            f"Ya hay una tarea en {quote(folder)}. Elige otra carpeta, o bórrala si no la has "
            "repartido."
        ) from None
    except OSError:
        raise ValueError(
            f"No se puede crear {quote(public)}. Revisa la ruta y sus permisos."
        ) from None
    return public


def grading(
    submissions: Annotated[str, typer.Argument(metavar="ENTREGAS")],
    key: Annotated[str, option("--clave", "ARCHIVO", f"Obligatoria. El {KEY_FILE} de la tarea.")],
    output: Annotated[
        str, option("-o --salida", "NOMBRE", "Obligatoria. Escribe NOMBRE.csv y NOMBRE.html.")
    ],
    comma: Annotated[
        bool, option("--coma", None, "Con coma decimal, y «;» entre las columnas del CSV.")
    ] = False,
) -> None:
    """Califica las entregas de una carpeta o del ZIP de Moodle."""
    from ..documents import Notation
    from ..teaching.assignments.gradesheet import findings, grades_csv, grades_page
    from ..teaching.assignments.grading import grade
    from ..teaching.assignments.key import read_key
    from .outputs import write_keeping

    source, key_path, decimal = Path(submissions), Path(key), "," if comma else "."
    key_path = key_path / KEY_FILE if key_path.is_dir() else key_path
    stem = output.removesuffix(".csv").removesuffix(".html")
    table = Path(f"{stem}.csv")
    writers = {table: grades_csv, Path(f"{stem}.html"): grades_page}
    for path in writers:
        for given in (source, key_path):
            check_destination(path, source=given)
        if path.resolve().is_relative_to(source.resolve()):
            raise ValueError(
                f"{quote(path)} quedaría entre las entregas. Escríbelo en otra carpeta."
            )
    announce("Calificando")
    book = grade(source, read_key(key_path))
    for finding in findings(book, Notation(decimal=decimal)):
        print(printable(str(finding)))
    # El docente puede haber retocado alguna nota.
    write_keeping({path: write(book, decimal) for path, write in writers.items()}, kept=table)
