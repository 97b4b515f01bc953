"""Reúne las órdenes y convierte cualquier error previsto en un mensaje."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from .. import __version__
from ..text import printable
from .assignment import assignment, grading
from .exam import exam
from .report import EXAMPLES, report
from .spanish import SpanishCommand, SpanishGroup, usage_message

app = typer.Typer(
    cls=SpanishGroup,
    help="Herramientas del curso «Evaluación de clasificadores».",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help", "--ayuda"]},
)
app.command("informe", cls=SpanishCommand, epilog=EXAMPLES)(report)
app.command("examen", cls=SpanishCommand)(exam)
app.command("tarea", cls=SpanishCommand)(assignment)
app.command("calificar", cls=SpanishCommand)(grading)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"course-lib {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Muestra la versión.")
    ] = False,
) -> None:
    """Las opciones que no son de ninguna orden."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Ejecuta la orden. Devuelve 0 si va bien, 1 si fallan los datos y 2 si está mal escrita."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    try:
        return typer.main.get_command(app).main(words, "course-lib", standalone_mode=False) or 0
    except typer.TyperException as error:
        return _fail(usage_message(error), code=2)
    except ValueError as error:
        return _fail(str(error), code=1)
    except MemoryError:
        return _fail("No hay memoria suficiente. Prueba con menos filas o columnas.", code=1)


def _fail(message: str, *, code: int) -> int:
    print(*map(printable, f"Error: {message}".split("\n")), sep="\n", file=sys.stderr)
    return code
