"""Lo que un cuaderno abierto en el navegador pide al alumno, y el archivo que le devuelve.

Allí Python corre en un trabajador, sin acceso a la página ni al disco: la pregunta sale como HTML
y la respuesta vuelve por un canal del propio navegador, sin pasar por la red.
"""

import asyncio
import base64
import sys
import tempfile
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from .widgets.templates import render

Label = TypeVar("Label")

_IN_BROWSER = sys.platform == "emscripten"


async def ask_file(default: str) -> Path:
    """El archivo que elija el alumno, copiado en memoria. Fuera del navegador, `default`."""
    if not _IN_BROWSER:
        return Path(default)
    file = await _ask("Elige tu archivo de predicciones", ["Probar con el ejemplo"], file=True)
    if isinstance(file, int):
        return Path(default)
    path = Path(tempfile.mkdtemp(), file.name)
    path.write_bytes((await file.arrayBuffer()).to_bytes())
    return path


async def ask_positive(labels: Sequence[Label], default: Label | None = None) -> Label | None:
    """Cuál de dos clases es la positiva. Con más clases, o fuera del navegador, `default`."""
    if not _IN_BROWSER or len(labels) != 2:
        return default
    position: int = await _ask("¿Qué clase quieres detectar?", list(map(str, labels)), file=False)
    return labels[position]


@dataclass(frozen=True, repr=False)
class Download:
    """Un enlace que descarga un archivo escrito por el cuaderno."""

    path: Path

    def __repr__(self) -> str:
        return f"Guardado en «{self.path}»."

    def _repr_html_(self) -> str | None:
        if not _IN_BROWSER:
            return None
        content = base64.b64encode(self.path.read_bytes()).decode()
        return render("download.html", name=self.path.name, content=content)


async def _ask(question: str, options: list[str], *, file: bool) -> Any:
    """Espera a que se elija un archivo, o una opción, de la que devuelve la posición."""
    from IPython.display import display_html
    from js import BroadcastChannel
    from pyodide.ffi import create_once_callable

    answer = asyncio.get_running_loop().create_future()
    name = f"course-lib-{uuid.uuid4()}"
    channel = BroadcastChannel.new(name)
    channel.onmessage = create_once_callable(lambda message: answer.set_result(message.data))
    html = render("prompt.html", question=question, options=options, file=file, channel=name)
    display_html(html, raw=True)  # type: ignore[no-untyped-call]
    try:
        return await answer
    finally:
        channel.postMessage("recibido")
        channel.close()
