"""Dónde están los capítulos, cómo se leen y en qué entorno se ejecutan."""

import argparse
from pathlib import Path

import nbformat
import yaml  # type: ignore[import-untyped]
from nbformat import NotebookNode
from nbformat.reader import NotJSONError

ROOT = Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"
BUILD = ROOT / "_build"

# Figuras dentro del cuaderno, y nada que dependa de la máquina: ni barras de progreso ni hilos.
KERNEL_ENVIRONMENT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OMP_NUM_THREADS": "1",
    "TQDM_DISABLE": "1",
}

# Iguales en todos los capítulos y sin versiones. «rise» configura las diapositivas.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    "rise": {
        "center": False,
        "height": 720,
        "margin": 0,
        "minScale": 0.2,
        "slideNumber": "c/t",
        "theme": "white",
        "transition": "none",
        "width": 1280,
    },
}
HIDING_TAGS = {"remove-input", "hide-input", "hide-cell", "remove-cell"}


class NotebookError(Exception):
    """Un cuaderno no se puede leer, o no se ejecuta hasta el final."""


def chapters() -> list[Path]:
    """Los cuadernos que entran en el curso, que son los de `_toc.yml`, en su orden."""
    paths = ((ROOT / name).with_suffix(".ipynb") for _, name in contents())
    return [path for path in paths if path.is_file()]


def in_folder(folder: Path = BOOK) -> list[Path]:
    """Los cuadernos `NN_nombre.ipynb` de una carpeta, entren o no en el curso."""
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def contents() -> list[tuple[str, str]]:
    """Las páginas de `_toc.yml`, en orden: el título de su parte y su ruta sin extensión."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
    parts = toc.get("parts", [toc])
    pages = [(part.get("caption", ""), page["file"]) for part in parts for page in part["chapters"]]
    return [("", toc["root"]), *pages]


def parse_paths(parser: argparse.ArgumentParser, arguments: list[str] | None = None) -> list[Path]:
    """Los cuadernos que se piden en la línea de órdenes; por defecto, todos los capítulos."""
    parser.add_argument("cuadernos", nargs="*", type=Path, help="por defecto, todos los del libro")
    paths: list[Path] = parser.parse_args(arguments).cuadernos or chapters()
    for path in paths:
        if path.suffix != ".ipynb" or not path.is_file():
            parser.error(f"no hay ningún cuaderno en «{path}»: da la ruta de un archivo .ipynb")
    return paths


def read(path: Path) -> NotebookNode:
    """El cuaderno guardado en `path`."""
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    except NotJSONError as error:
        raise NotebookError(
            f"{path.name} no es JSON válido: busca marcas de conflicto o recupéralo con git."
        ) from error
    return notebook


def write(notebook: NotebookNode, path: Path, *, replacing: bytes | None = None) -> None:
    """Guarda el cuaderno, con los mismos bytes en cualquier sistema.

    Con `replacing`, solo si el archivo sigue teniendo ese contenido.
    """
    text = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    if replacing is not None and not (path.exists() and path.read_bytes() == replacing):
        raise NotebookError(
            "el archivo ha cambiado mientras se ejecutaba, y se queda como lo has dejado. "
            "Repite la orden para actualizar sus salidas."
        )
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def tags(cell: NotebookNode) -> set[str]:
    """Las etiquetas de una celda."""
    return set(cell.metadata.get("tags", []))


def slide_type(cell: NotebookNode) -> str | None:
    """El papel de una celda en la presentación."""
    kind: str | None = cell.metadata.get("slideshow", {}).get("slide_type")
    return kind


def on_slide(cell: NotebookNode) -> bool:
    """Si la celda se proyecta en clase."""
    return slide_type(cell) not in ("notes", "skip")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Las celdas de código, en orden."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def markdown(cell: NotebookNode) -> str:
    """La prosa de una celda: su texto si es de Markdown, y si no, el Markdown que produce."""
    if cell.cell_type == "markdown":
        return str(cell.source)
    produced = (output.get("data", {}).get("text/markdown") for output in cell.get("outputs", []))
    return "\n\n".join(filter(None, produced))


def describe(notebook: NotebookNode, cell: NotebookNode) -> str:
    """Cómo encontrar una celda: su posición, desde 0, y su primera línea."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"celda {notebook.cells.index(cell)} («{first_line[:50]}»)"
