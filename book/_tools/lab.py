"""Abre JupyterLab en español sobre el curso, solo para esta máquina y con su token.

Los demás argumentos pasan a JupyterLab: `python -m book._tools.lab --no-browser --port 8890`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelspec import get_kernel_dict
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat.sign import NotebookNotary

from book._tools import notebooks

SETTINGS = Path(__file__).with_name("lab_settings")
TIMEOUT = 180  # segundos
_STORED = {key: notebooks.METADATA[key] for key in ("kernelspec", "language_info")}
_LIVE = {
    "kernelspec": {
        "display_name": get_kernel_dict()["display_name"],
        "language": "python",
        "name": "python3",
    },
    "language_info": IPythonKernel.language_info,
}


class ChapterFiles(AsyncLargeFileManager):
    """Hace que abrir un capítulo no lo modifique.

    JupyterLab anota en cada cuaderno los datos de su núcleo, como la versión de Python, y lo da por
    modificado. Aquí el capítulo le llega con esos datos ya puestos, y se guarda sin ellos.
    """

    async def get(self, *arguments: Any, **options: Any) -> Any:
        model = await super().get(*arguments, **options)  # type: ignore[no-untyped-call]
        return _swap(model, _STORED, _LIVE)

    async def save(self, model: Any, path: str = "") -> Any:
        return await super().save(_swap(model, _LIVE, _STORED), path)  # type: ignore[no-untyped-call]


def _swap(model: Any, old: dict[str, Any], new: dict[str, Any]) -> Any:
    if model.get("type") == "notebook" and model.get("content"):
        metadata = model["content"]["metadata"]
        if "rise" in metadata and all(metadata.get(key) == value for key, value in old.items()):
            metadata.update(new)
    return model


def isolate(state: Path) -> None:
    """Hace que Jupyter guarde su estado en `state`, sin leer ni tocar el del usuario."""
    os.environ.update(
        JUPYTER_CONFIG_DIR=str(state / "config"),
        JUPYTER_DATA_DIR=str(state / "data"),
        JUPYTER_RUNTIME_DIR=str(state / "runtime"),
        JUPYTERLAB_SETTINGS_DIR=str(state / "settings"),
        JUPYTERLAB_WORKSPACES_DIR=str(state / "workspaces"),
    )


def trust(chapters: list[Path]) -> None:
    """Firma los capítulos, para que exploradores y cuestionarios funcionen sin ejecutar nada."""
    with NotebookNotary() as notary:  # type: ignore[no-untyped-call]
        for chapter in chapters:
            notary.sign(notebooks.read(chapter))


def serve(folder: Path, state: Path, arguments: list[str]) -> None:
    """Sirve los capítulos de `folder` hasta que se interrumpe con Ctrl+C."""
    isolate(state)
    # JupyterLab lee esas carpetas del entorno al importarse.
    from jupyterlab.labapp import LabApp

    chapters = notebooks.in_folder(folder)
    trust(chapters)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            "--ServerApp.contents_manager_class=book._tools.lab.ChapterFiles",
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_root=True",  # en un contenedor no suele haber otro usuario
            "--MappingKernelManager.transport_encryption=auto",
            f"--LabApp.default_url=/lab/tree/{chapters[0].name}",
            f"--LabApp.app_settings_dir={SETTINGS}",
            "--LabApp.extension_manager=readonly",
            "--LanguageServerManager.autodetect=False",  # lanzaría npm, que escribe en ~/.npm
            *arguments,
        ]
    )


@dataclass(frozen=True)
class Lab:
    """Un JupyterLab en marcha."""

    url: str
    token: str

    def address(self, path: str) -> str:
        """La dirección de una página, con el token."""
        return f"{self.url}{quote(path)}?token={self.token}"


@contextmanager
def temporary_lab(chapters: list[Path]) -> Iterator[Lab]:
    """El JupyterLab de `make lab`, sobre copias de los capítulos: no modifica los originales."""
    with tempfile.TemporaryDirectory() as name:
        folder, state, log = Path(name, "curso"), Path(name, "estado"), Path(name, "registro")
        folder.mkdir()
        for path in [*chapters, notebooks.BOOK / "rise.css"]:
            shutil.copy(path, folder)
        command = [sys.executable, "-m", "book._tools.lab", "--no-browser", "--port=0"]
        command += [f"--carpeta={folder}", f"--estado={state}"]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, cwd=notebooks.ROOT, stdout=output, stderr=output) as server,
        ):
            try:
                info = _server_info(server, state, log)
                yield Lab(info["url"], info["token"])
            finally:
                server.terminate()


def _server_info(server: subprocess.Popen[bytes], state: Path, log: Path) -> Any:
    deadline = time.monotonic() + TIMEOUT
    while server.poll() is None and time.monotonic() < deadline:
        # Jupyter escribe el archivo HTML cuando ya ha terminado el JSON.
        if any(state.glob("runtime/jpserver-*.html")):
            return json.loads(next(state.glob("runtime/jpserver-*.json")).read_bytes())
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab no ha arrancado:\n{log.read_text(errors='replace')}")


def main() -> None:
    """Lee los argumentos y arranca el servidor."""
    parser = argparse.ArgumentParser(
        prog="python -m book._tools.lab", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--carpeta", type=Path, default=notebooks.BOOK, help="la de los capítulos")
    parser.add_argument(
        "--estado", type=Path, default=notebooks.BUILD / "jupyter", help="dónde guardar los ajustes"
    )
    options, arguments = parser.parse_known_args()
    if not notebooks.in_folder(options.carpeta):
        parser.error(f"en «{options.carpeta}» no hay ningún capítulo NN_nombre.ipynb")
    serve(options.carpeta.resolve(), options.estado.resolve(), arguments)


if __name__ == "__main__":
    main()
