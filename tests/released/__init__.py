"""La versión 0.1.0, que sale del historial de git."""

import io
import subprocess
import tarfile
from pathlib import Path

COMMIT = "d2ed5e1d54b4bf1bee58046f32573dfb0e8eb683"
MISSING = "Esta copia no trae el historial de la versión 0.1.0: pídelo con «git fetch --unshallow»."


def extract(folder):
    """Deja sus archivos en `folder`, y dice si ha podido."""
    command = ["git", "-C", Path(__file__).parents[2], "archive", COMMIT]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True
