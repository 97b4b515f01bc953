"""La orden ``course-lib examen``."""

from itertools import count
from pathlib import Path
from typing import Annotated

from ..progress import announce
from ..saving import check_destination, write_atomically
from . import values
from .values import option


def exam(
    output: Annotated[
        str, option("-o --salida", "ARCHIVO", "Obligatoria. Con .xml, Moodle; con .html, papel.")
    ],
    variants: Annotated[str, option("--variantes", "N", "Cuántas variantes; 30 si falta.")] = "30",
    seed: Annotated[
        str | None, option("--semilla", "N", "Para repetir un examen, la de su clave.")
    ] = None,
    chapters: Annotated[
        str | None, option("--capitulos", "LISTA", "Cuáles entran, como 1-4,9; todos si falta.")
    ] = None,
    concepts: Annotated[
        bool, option("--conceptos", None, "Añade preguntas de los cuestionarios.")
    ] = False,
) -> None:
    """Genera variantes de examen con sus soluciones."""
    n_variants = values.whole(variants, "--variantes")
    seed_value = values.secret_seed(seed)
    chosen = None if chapters is None else values.whole_numbers(chapters, "--capitulos")
    announce("Preparando el examen y su clave")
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
