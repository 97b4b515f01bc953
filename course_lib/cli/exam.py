"""La orden ``course-lib examen``."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Option

from ..saving import check_destination, write_atomically
from . import values


def exam(
    output: Annotated[
        str,
        Option(
            "-o",
            "--salida",
            metavar="ARCHIVO",
            help="Obligatoria. Con .xml, un banco para Moodle; con .html, exámenes para imprimir.",
        ),
    ],
    variants: Annotated[
        str, Option("--variantes", metavar="N", help="Cuántas variantes; 30 si no se indica.")
    ] = "30",
    seed: Annotated[
        str | None,
        Option(
            "--semilla",
            metavar="N",
            help="Para repetir un examen, la que figura en su clave. Si falta, se sortea.",
        ),
    ] = None,
    chapters: Annotated[
        str | None,
        Option("--capitulos", metavar="LISTA", help="Cuáles entran, como 1-4,9; todos si falta."),
    ] = None,
    concepts: Annotated[
        bool,
        Option("--conceptos", help="Añade preguntas de los cuestionarios, de opción múltiple."),
    ] = False,
) -> None:
    """Genera variantes de examen con sus soluciones."""
    n_variants = values.whole(variants, "--variantes")
    seed_value = values.secret_seed(seed)
    chosen = None if chapters is None else values.whole_numbers(chapters, "--capitulos")
    from ..teaching.exams import exam_files, key_path

    files = exam_files(
        Path(output), variants=n_variants, seed=seed_value, chapters=chosen, concepts=concepts
    )
    for path in files:
        check_destination(path)
    key = key_path(Path(output))
    _keep_previous(key, seed_value)
    # La clave va primero: si algo falla, no queda un examen que nadie puede corregir.
    for path in sorted(files, key=lambda path: path != key):
        write_atomically(path, files[path])
        print(f"Escrito: {path}")


def _keep_previous(key: Path, seed: int) -> None:
    """Aparta la clave de otro sorteo: su examen puede estar ya impreso, y no hay otra copia."""
    if not key.exists():
        return
    previous = key.read_text("utf-8", errors="replace")
    if f">{seed}<" not in previous:
        names = (key.with_stem(f"{key.stem}_anterior_{number}") for number in count(1))
        copy = next(name for name in names if not name.exists())
        write_atomically(copy, previous)
        print(f"La clave que había queda en {copy}")
