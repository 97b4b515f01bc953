"""``make bench``: mide la velocidad. ``peers`` compara con otras bibliotecas y ``scale`` crece.

``reading`` mide la lectura de archivos; ``reports``, el informe; ``grading``, la calificación,
y ``course``, las demás órdenes, el corrector y el sitio.

Las otras bibliotecas se instalan en un entorno aparte; lo demás usa el del curso. Lo que siga al
nombre de la parte elige filas por una palabra de su título: ``make bench ARGS="peers AUC"``.
"""

import subprocess
import sys
import venv
from pathlib import Path

ENVIRONMENT = Path("_build/bench")
PARTS = ["peers", "scale", "reading", "reports", "grading", "course"]


def peers_python() -> Path:
    """El intérprete del entorno de las otras bibliotecas, con las versiones del curso."""
    python, pins = ENVIRONMENT / "bin/python", ENVIRONMENT / "versiones.txt"
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pins.write_text(Path("requirements.txt").read_text().replace("-e .", ""))
    wanted = ["-c", pins, "-r", "benchmarks/requirements.txt", "-e", "."]
    subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
    return python


def main(arguments: list[str]) -> None:
    parts, words = arguments[:1] or PARTS, arguments[1:]
    if parts[0] not in PARTS:
        sys.exit(f"No existe la parte «{parts[0]}»: elige entre {', '.join(PARTS)}.")
    for part in parts:
        python = peers_python() if part in ("peers", "reports") else sys.executable
        subprocess.run([python, "-m", f"benchmarks.{part}", *words], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
