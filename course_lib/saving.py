"""Escribe archivos de una vez: o queda el nuevo completo, o sigue el anterior."""

import os
import shutil
from itertools import count
from pathlib import Path
from uuid import uuid4


def check_destination(path: Path, *, source: Path | None = None) -> None:
    """Rechaza, antes de calcular nada, un destino imposible o que pisaría la entrada."""
    # Estas funciones de os.path, a diferencia de las de Path, nunca lanzan OSError.
    if os.path.exists(path):  # noqa: PTH110
        if source is not None and os.path.exists(source) and path.samefile(source):  # noqa: PTH110
            raise ValueError(f"«{path}» es el archivo de entrada. Elige otro nombre.")
        if not path.is_file():
            raise ValueError(f"«{path}» no es un archivo corriente. Elige otro.")
    elif not os.path.isdir(path.parent):  # noqa: PTH112
        raise ValueError(f"No existe la carpeta «{path.parent}». Créala o elige otra.")


def keep_previous(path: Path, content: str) -> Path | None:
    """Si ``path`` dice otra cosa que ``content``, guarda una copia suya y devuelve dónde."""
    if not path.is_file() or (previous := path.read_bytes()) == content.encode("utf-8", "replace"):
        return None
    names = (path.with_stem(f"{path.stem}_anterior_{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, previous)
    shutil.copymode(path, copy)
    return copy


def write_atomically(path: Path, content: str | bytes) -> None:
    """Escribe al lado del destino y lo sustituye solo cuando ha terminado."""
    target = Path(os.path.realpath(path))  # un enlace sigue siendo un enlace
    # Sin carpeta temporal: en Windows, lo que nace en una solo lo puede abrir su dueño.
    draft = target.parent / f".course-lib-{uuid4().hex}"
    try:
        draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        try:
            draft.write_bytes(
                content.encode("utf-8", "replace") if isinstance(content, str) else content
            )
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ValueError(
            f"No se puede escribir «{path}». Revisa los permisos de la carpeta y el espacio "
            "libre, y cierra el archivo si otro programa lo usa."
        ) from error
