"""La orden ``course-lib informe``."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import course_lib as cl

from ..display import named, quote
from ..saving import check_destination
from . import values
from .costs import cell_costs
from .values import option

if TYPE_CHECKING:
    from ..confusion.crosstab import Role
    from ..files import Predictions
    from ..labels import Label

EXAMPLES = """\
Ejemplos:
  course-lib informe predicciones.csv --positiva malo -o informe.html
  course-lib informe predicciones.csv --positiva malo --coste malo:bueno=5 --coste bueno:malo=1
  course-lib informe datos.xlsx --real diagnóstico --prediccion bosque --prediccion red
  course-lib informe envio.csv --verdad soluciones.csv --id paciente --por sexo
  course-lib informe predicciones.csv --positiva malo --coma -o tablas.xlsx -o figura.pdf
"""
_METRICS = {
    "exactitud": "accuracy",
    "equilibrada": "balanced_accuracy",
    "sensibilidad": "recall",
    "precision": "precision",
    "f1": "f1",
    "mcc": "mcc",
    "auc": "roc_auc",
}
_ROWS: dict[str, "Role"] = {"real": "true", "prediccion": "pred"}


def report(
    file: Annotated[str, typer.Argument(metavar="ARCHIVO")],
    real: Annotated[str | None, option("--real", "COL", "Columna con la clase real.")] = None,
    prediction: Annotated[
        list[str] | None,
        option("--prediccion", "COL", "Columna con la clase predicha. Repítela por cada modelo."),
    ] = None,
    scores: Annotated[
        list[str] | None,
        option(
            "--probabilidad",
            "COL",
            "Columna con la probabilidad (o puntuación) de la clase positiva. "
            "Repítela si hay una por clase o por modelo.",
        ),
    ] = None,
    positive: Annotated[
        str | None,
        option(
            "--positiva", "CLASE", "La clase que se busca. Con 0 y 1 es 1; si no, no se adivina."
        ),
    ] = None,
    threshold: Annotated[
        str | None,
        option(
            "--umbral",
            "T",
            "Predice la clase positiva desde esa probabilidad, en vez de usar la columna de "
            "predicción. Si no hay tal columna, es 0.5.",
        ),
    ] = None,
    costs: Annotated[
        list[str] | None,
        option(
            "--coste",
            "REAL:PREDICHA=C",
            "Lo que cuesta responder PREDICHA a un caso de la clase REAL. Una por cada error.",
        ),
    ] = None,
    prediction_b: Annotated[
        str | None, option("--prediccion-b", "COL", "Predicción de un segundo modelo.")
    ] = None,
    scores_b: Annotated[
        list[str] | None, option("--probabilidad-b", "COL", "Probabilidad de un segundo modelo.")
    ] = None,
    groups: Annotated[
        str | None,
        option("--grupo", "COL", "Columna que une filas no independientes, como el paciente."),
    ] = None,
    by: Annotated[
        list[str] | None, option("--por", "COL", "Columna con subgrupos que comparar. Se repite.")
    ] = None,
    counts: Annotated[
        str | None, option("--recuento", "COL", "Columna con los casos que vale cada fila.")
    ] = None,
    ignore: Annotated[
        list[str] | None, option("--ignorar", "COL", "Columna que no hace falta. Se repite.")
    ] = None,
    headless: Annotated[
        bool, option("--sin-cabecera", None, "Las columnas se indican por su posición, desde 1.")
    ] = False,
    truth: Annotated[
        str | None, option("--verdad", "ARCHIVO", "Otro archivo, con la clase real de cada caso.")
    ] = None,
    id_column: Annotated[
        str | None, option("--id", "COL", "Columna que identifica cada caso en los dos archivos.")
    ] = None,
    sheet: Annotated[str | None, option("--hoja", "NOMBRE", "Hoja del XLSX.")] = None,
    rows: Annotated[
        str | None,
        option("--filas", "real|prediccion", "Qué hay en las filas, si el archivo es una matriz."),
    ] = None,
    spellings: Annotated[
        str | None,
        option("--grafias", "unir|separar", "Qué hacer si una columna trae «Sí» y «si»."),
    ] = None,
    as_is: Annotated[
        bool, option("--tal-cual", None, "Acepta filas repetidas, o un -1 que sí es una clase.")
    ] = False,
    classes: Annotated[
        str | None,
        option("--clases", "A,B,C", "Todas las clases, en su orden. Con «;» si llevan comas."),
    ] = None,
    ordinal: Annotated[
        bool, option("--ordinal", None, "Las clases son una escala: añade el kappa ponderado.")
    ] = False,
    metric: Annotated[
        str | None,
        option("--metrica", "NOMBRE", f"La que ordena los modelos: {', '.join(_METRICS)}."),
    ] = None,
    level: Annotated[
        str, option("--nivel", "N", "Nivel de confianza; 0.95 si no se indica.")
    ] = "0.95",
    seed: Annotated[
        str, option("--semilla", "N", "Semilla de intervalos y pruebas; 0 si no se indica.")
    ] = "0",
    outputs: Annotated[
        list[str] | None,
        option(
            "-o --salida",
            "ARCHIVO",
            "Guarda el informe en .html, .tex, .md, .csv o .xlsx, o sus figuras en .pdf o .png. "
            "Se repite.",
        ),
    ] = None,
    comma: Annotated[bool, option("--coma", None, "Escribe los números con coma decimal.")] = False,
    as_json: Annotated[bool, option("--json", None, "Imprime JSON en vez de texto.")] = False,
) -> None:
    """Evalúa las predicciones de un archivo CSV, XLSX, JSONL o Parquet.

    El archivo lleva una fila por caso, con la clase real y la predicha, la probabilidad o ambas.
    Las columnas con nombres habituales (real, predicción, probabilidad, y_true, y_pred, y_score…)
    se reconocen solas.
    """
    merging = values.spellings(spellings)
    cut = None if threshold is None else values.number(threshold, "--umbral")
    rng = values.whole(seed, "--semilla")
    confidence = values.number(level, "--nivel")
    if not 0 < confidence < 1:
        raise typer.BadParameter(f"--nivel va entre 0 y 1, como 0,9 o 90%, y no {quote(level)}.")
    main = values.choice(metric, "--metrica", _METRICS)
    destinations = [_destination(output, [file, truth or file]) for output in outputs or ()]
    data = cl.read_predictions(
        file,
        y_true=real,
        y_pred=prediction,
        scores=scores,
        y_pred_b=prediction_b,
        scores_b=scores_b,
        groups=groups,
        by=by,
        counts=counts,
        ignore=ignore,
        header=not headless,
        truth=truth,
        id=id_column,
        sheet=sheet,
        rows=values.choice(rows, "--filas", _ROWS),
        spellings=merging,
        as_is=as_is,
        ordinal=ordinal,
    )
    result = cl.report(
        data,
        positive=None if positive is None else data.label(positive),
        threshold=cut,
        costs=cell_costs(costs, data) if costs else None,
        labels=_order(classes, data, needed=ordinal),
        ordinal=ordinal,
        metric=getattr(cl, main) if main else None,
        level=confidence,
        rng=rng,
    ).with_decimal("," if comma else ".")
    written = [path for destination in destinations for path in result.save(destination)]
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
        print(*result.notes, sep="\n", file=sys.stderr)
    else:
        print(result)
    if written:
        print(f"\nInforme guardado en {named(written, 30)}.", file=sys.stderr)


def _order(text: str | None, data: "Predictions", *, needed: bool) -> "list[Label] | None":
    """Las clases del archivo, y las de la escala que falten en él."""
    if text is None:
        if needed and len(data.labels) > 2 and isinstance(data.labels[0], str):
            raise typer.BadParameter("No se sabe en qué orden van las clases. Dilo con --clases.")
        return None
    order = [_class(name.strip(), data) for name in text.split(";" if ";" in text else ",")]
    if len(set(order)) < len(order) or not set(order) >= set(data.labels) or "" in order:
        names = named(data.labels)
        raise typer.BadParameter(f"--clases debe nombrar una vez cada clase: {names}.")
    return order


def _class(name: str, data: "Predictions") -> "Label":
    from ..files.classes import typed_labels

    with suppress(ValueError):
        return data.label(name)
    return name if isinstance(data.labels[0], str) else typed_labels([name])[name]


def _destination(output: str, sources: list[str]) -> Path:
    from ..documents.formats import unknown_format

    path = Path(output)
    for source in sources:
        check_destination(path, source=Path(source))
    if problem := unknown_format(path):
        raise typer.BadParameter(problem)
    return path
