"""Cuadernos y libros mínimos para probar las herramientas."""

import copy
import os
import shutil
import subprocess
import sys

import nbformat
from nbformat import v4

from book._tools import notebooks

HINT = "<details><summary>Pista</summary>\n\nCuenta.\n\n</details>"


def markdown(source, slide_type="-"):
    return v4.new_markdown_cell(source, metadata={"slideshow": {"slide_type": slide_type}})


def code(source, *outputs, tags=(), slide_type="-"):
    metadata = {"slideshow": {"slide_type": slide_type}, "tags": list(tags)}
    if set(tags) & notebooks.HIDING_TAGS:
        metadata["jupyter"] = {"source_hidden": True}
    return v4.new_code_cell(source, outputs=list(outputs), metadata=metadata)


def shown(kind, content):
    return v4.new_output("display_data", data={kind: content})


def printed(text, name="stdout"):
    return v4.new_output("stream", name=name, text=text)


def notebook(*cells):
    metadata = nbformat.from_dict(copy.deepcopy(notebooks.METADATA))
    result = v4.new_notebook(cells=list(cells), metadata=metadata)
    for count, cell in enumerate(notebooks.code_cells(result), start=1):
        cell.execution_count = count
    return result


def save(path, *cells):
    notebooks.write(notebook(*cells), path)
    return path


def exercise(name):
    return [
        markdown(f"### Ejercicio {name}. Contar"),
        code(f'respuesta = ...\ncheck("{name}", respuesta)', tags=["exercise"]),
        markdown(HINT),
        code(
            "# Solución\nrespuesta = 42\nprint(respuesta)",
            printed("42"),
            tags=["solution", "hide-cell"],
            slide_type="skip",
        ),
    ]


def chapter():
    """Un capítulo que cumple todas las convenciones."""
    return notebook(
        markdown("# Contar", "slide"),
        markdown("## Errores frecuentes\n\n## Resumen\n\n## Ejercicios"),
        *(cell for number in range(1, 5) for cell in exercise(f"1.{number}")),
        markdown("## Cuestionario"),
        code("quiz(1)", tags=["remove-input"]),
    )


def start_book(folder, texts):
    """Deja en `folder` la configuración y la extensión reales, y los archivos de `texts`."""
    for part in ("_ext", "_static", "_tools"):
        shutil.copytree(notebooks.BOOK / part, folder / "book" / part)
    shutil.copy(notebooks.ROOT / "_config.yml", folder)
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def build_book(folder, **environment):
    """Construye el libro de `folder` y devuelve la carpeta de su sitio."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("COURSE_")}
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    done = subprocess.run(
        [*command, "build", ".", "-W", "-q"],
        cwd=folder,
        env=inherited | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return folder / "_build" / "html"
