"""De dónde carga Python el navegador, y qué dirección abre en él un cuaderno."""

from urllib.parse import urlencode

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from book._tools import addresses, wheels

CDN_URL: str = f"{PYODIDE_CDN_URL}/"
LAUNCH_PAGE = "ejecutar"
# Lo que JupyterLite pide a Pyodide para arrancar su núcleo.
KERNEL_PACKAGES = ("micropip", "ipython", "jedi")
# Lo que pide `course_lib` y Pyodide no trae. Typer sobra, porque solo lo usa la terminal.
NOT_IN_PYODIDE = {"tabulate", "typer", "xlsxwriter"}


def pyodide_url() -> str:
    """La carpeta de `pyodide.mjs`, con barra final: su CDN, o lo que diga `COURSE_PYODIDE_URL`."""
    url = addresses.public_url("COURSE_PYODIDE_URL", "https://servidor/pyodide/") or CDN_URL
    return url.removesuffix("pyodide.mjs").rstrip("/") + "/"


def course_packages() -> list[str]:
    """Lo que `course_lib` necesita de Pyodide."""
    return sorted(wheels.course_requirements().keys() - NOT_IN_PYODIDE)


def bundled_packages() -> list[str]:
    """Lo que necesita además, que debe ser Python puro: lo sirve el propio sitio."""
    return sorted(wheels.course_requirements().keys() & (NOT_IN_PYODIDE - {"typer"}))


def notebook_url(docname: str) -> str:
    """La dirección, relativa a la raíz del sitio, que ejecuta un capítulo en el navegador.

    >>> notebook_url("book/02_ratios")
    'ejecutar.html?cuaderno=02_ratios'
    """
    return f"{LAUNCH_PAGE}.html?{urlencode({'cuaderno': docname.rpartition('/')[2]})}"
