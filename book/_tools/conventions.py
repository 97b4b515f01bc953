"""Lo que cumple todo capítulo guardado: en sus salidas, y en sus secciones y diapositivas."""

import ast
import re
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from book._tools import figures, notebooks

CLOSING_SECTIONS = ["Errores frecuentes", "Resumen", "Ejercicios", "Cuestionario"]
MIN_EXERCISES = 4
MIN_ALT_LENGTH = 20
SLIDE_TYPES = {"slide", "subslide", "fragment", "-", "notes", "skip"}
EXERCISE_HEADING = re.compile(r"^### Ejercicio (\d+\.\d+)\. \S", re.M)
HINT = re.compile(r"<details>\s*<summary>Pista</summary>\n\n.+\n\n</details>", re.S)
CODE_FENCE = re.compile(r"^```[^{].*?^```$", re.M | re.S)
SITE_ONLY_MARKUP = re.compile(r"^(```|:::)+\{|(?<![\w}])\{[a-z:]+\}`|<div\b", re.M)
NOT_PROSE = re.compile(r"\$\$.*?\$\$|^\|[^\n]*", re.M | re.S)
TITLE_OR_SENTENCE = re.compile(r"^#+ \S|[^\W\d]{2,}[^\n]* [^\n]* [^\n]*[.:?!]", re.M)
UNWANTED_OUTPUT = {
    "un aviso": r"\b\w*Warning: ",
    "una barra de progreso": r"\r(?!\n)|\d+%\||\d(it/s|s/it)\b|jupyter\.widget-view",
    "una ruta local": r"(?<![\w./:-])/(home|Users|root|tmp|var|usr|opt|mnt)/|\b[A-Z]:\\\w"
    rf"|site-packages|{re.escape(str(notebooks.ROOT))}/",
    "una dirección de memoria": r"\bat 0x[0-9a-fA-F]+",
    # pandas y NumPy abrevian con «...», y nbval no ve lo que se ha quedado fuera.
    "una tabla truncada": r"<t[dh][^>]*>\.\.\.</t[dh]>|\[\d+ rows x \d+ columns\]"
    r"|\bLength: \d+, dtype|[\d.\]],? \.\.\.,? +[-\d\[]|(?m:^ +\.\.\.,?$)",
    "el diagrama HTML de un estimador": r"sk-container-id",
}
NBVAL_EXEMPTION = re.compile(
    r"nbval[-_](ignore|skip|raises)|raises-exception|skip-execution|PYTEST_VALIDATE_IGNORE", re.I
)


def problems(notebook: NotebookNode) -> Iterator[str]:
    """Cada convención que el capítulo incumple."""
    yield from output_problems(notebook)
    yield from form_problems(notebook)


def output_problems(notebook: NotebookNode) -> Iterator[str]:
    """Lo que el cuaderno no debería haber guardado, y que nbval dejaría pasar."""
    cells = notebooks.code_cells(notebook)
    for count, cell in enumerate(cells, start=1):
        if cell.execution_count != count:
            place = notebooks.describe(notebook, cell)
            yield f"la {place} no se ha ejecutado en su turno: usa «make refresh»"
            break
    for cell in cells:
        place = notebooks.describe(notebook, cell)
        if NBVAL_EXEMPTION.search(" ".join([cell.source, *notebooks.tags(cell)])):
            yield f"la {place} se salta la comprobación de nbval"
        for unwanted in sorted({found for output in cell.outputs for found in _unwanted(output)}):
            yield f"la {place} guarda {unwanted}"
    if notebook.metadata != notebooks.METADATA:
        yield "los metadatos del cuaderno no son los del libro: usa «make refresh»"


def _unwanted(output: NotebookNode) -> Iterator[str]:
    if output.output_type == "error":
        yield "un error"
    if output.get("name") == "stderr":
        yield "un aviso"
    data = output.get("data", {})
    texts = [str(content) for kind, content in data.items() if kind != "image/png"]
    text = "\n".join([output.get("text", ""), *data, *texts])
    yield from (name for name, pattern in UNWANTED_OUTPUT.items() if re.search(pattern, text))


def form_problems(notebook: NotebookNode) -> Iterator[str]:
    """Lo que falta o sobra en sus secciones, ejercicios, figuras y diapositivas."""
    yield from _sections(notebook)
    yield from _exercises(notebook)
    yield from _slides(notebook)
    for cell in notebook.cells:
        for problem in _cell_problems(cell):
            yield f"la {notebooks.describe(notebook, cell)} {problem}"


def check_call(cell: NotebookNode) -> str | None:
    """La llamada a `check` de una celda, si la tiene."""
    calls = (node for node in ast.walk(_syntax(cell)) if isinstance(node, ast.Call))
    return next((ast.unparse(call) for call in calls if ast.unparse(call.func) == "check"), None)


def _syntax(cell: NotebookNode) -> ast.Module:
    return ast.parse(TransformerManager().transform_cell(cell.source))  # type: ignore[no-untyped-call]


def _sections(notebook: NotebookNode) -> Iterator[str]:
    text = CODE_FENCE.sub("", "\n\n".join(map(notebooks.markdown, notebook.cells)))
    if not re.match(r"# [^\d\s]", text) or len(re.findall(r"^# ", text, re.M)) != 1:
        yield "el capítulo debe empezar por su único título, «# …», sin número"
    if re.findall(r"^## (.+)$", text, re.M)[-len(CLOSING_SECTIONS) :] != CLOSING_SECTIONS:
        yield f"las últimas secciones deben ser: {', '.join(CLOSING_SECTIONS)}"
    if not any(re.search(r"\bquiz\(\d+\)", cell.source) for cell in notebooks.code_cells(notebook)):
        yield "falta la celda del cuestionario, «quiz(N)»"


def _exercises(notebook: NotebookNode) -> Iterator[str]:
    exercises: list[tuple[str, list[NotebookNode]]] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (heading := EXERCISE_HEADING.search(cell.source)):
            exercises.append((heading[1], []))
        if exercises:
            exercises[-1][1].append(cell)
    if len(exercises) < MIN_EXERCISES:
        yield f"hay {len(exercises)} ejercicios y hacen falta al menos {MIN_EXERCISES}"
    for position, (name, cells) in enumerate(exercises, start=1):
        if not name.endswith(f".{position}"):
            yield f"el ejercicio {name} ocupa el lugar {position}: numéralos en orden"
        if not any(HINT.search(cell.source) for cell in cells):
            yield f"el ejercicio {name} no tiene pista"
        calls = [check_call(cell) or "" for cell in cells if "exercise" in notebooks.tags(cell)]
        if not any(call.startswith(f"check({name!r},") for call in calls):
            yield f'el ejercicio {name} necesita una celda «exercise» con check("{name}", …)'
        solutions = [cell for cell in cells if "solution" in notebooks.tags(cell)]
        if not any(cell.outputs for cell in solutions):
            yield f"el ejercicio {name} necesita una celda «solution» que muestre su resultado"
        if any(map(check_call, solutions)):
            yield f"la solución de {name} llama a check: basta que deje la respuesta en su variable"


def _slides(notebook: NotebookNode) -> Iterator[str]:
    slides: list[list[NotebookNode]] = []
    for cell in filter(notebooks.on_slide, notebook.cells):
        if not slides or notebooks.slide_type(cell) in ("slide", "subslide"):
            slides.append([])
        slides[-1].append(cell)
    for cells in slides:
        place = f"la diapositiva que empieza en la {notebooks.describe(notebook, cells[0])}"
        code = [cell for cell in cells if cell.cell_type == "code"]
        if code and all(map(_only_imports, code)):
            yield f"{place} no tiene más código que importaciones: pásalas a «skip»"
        elif not any(map(_says_something, cells)):
            yield f"{place} no tiene título ni frase que diga qué se está viendo"


def _only_imports(cell: NotebookNode) -> bool:
    return all(
        isinstance(line, ast.Import | ast.ImportFrom) or ast.unparse(line).endswith("use_style()")
        for line in _syntax(cell).body
    )


def _says_something(cell: NotebookNode) -> bool:
    """Un explorador trae su título y su frase."""
    prose = NOT_PROSE.sub("", CODE_FENCE.sub("", notebooks.markdown(cell)))
    explorer = cell.cell_type == "code" and "explorers." in cell.source
    return explorer or bool(TITLE_OR_SENTENCE.search(prose))


def _cell_problems(cell: NotebookNode) -> Iterator[str]:
    tags = notebooks.tags(cell)
    slide_type = notebooks.slide_type(cell)
    if slide_type not in SLIDE_TYPES:
        yield "no tiene tipo de diapositiva"
    if SITE_ONLY_MARKUP.search(CODE_FENCE.sub("", notebooks.markdown(cell))):
        yield "usa MyST o <div>, que no se leen igual en el sitio y en JupyterLab"
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    if figures.figure_outputs(cell.get("outputs", [])) and len(alt) < MIN_ALT_LENGTH:
        yield "dibuja una figura sin un texto alternativo que la describa"
    if tags & notebooks.HIDING_TAGS and not cell.metadata.get("jupyter", {}).get("source_hidden"):
        yield "se oculta en el sitio, pero no en JupyterLab: usa «make refresh»"
    marks = ["solution" in tags, cell.source.startswith("# Solución")]
    if any(marks) and not (all(marks) and "hide-cell" in tags and slide_type == "skip"):
        yield (
            "es una solución: debe empezar por «# Solución», llevar las etiquetas «solution» y "
            "«hide-cell» y quedar fuera de las diapositivas («skip»)"
        )
