"""La orden ``course-lib examen``."""

from pathlib import Path
from typing import Annotated

from ..progress import announce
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
    from .outputs import write_keeping

    files = exam_files(
        Path(output), variants=n_variants, seed=seed_value, chapters=chosen, concepts=concepts
    )
    # Su examen puede estar ya impreso, y de la clave no hay otra copia.
    write_keeping(files, kept=key_path(Path(output)))
