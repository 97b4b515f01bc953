"""Cómo se abre un cuaderno: en el navegador, tras avisar de lo que descarga, o en Binder."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config

from book._tools import addresses, handouts, notebooks

from . import lite, pyodide

# Lo que se anuncia antes de la primera descarga; el método está en docs/navegador.md.
MEGABYTES = 60


def own_report_link() -> str:
    """El enlace de la portada al cuaderno que hace el informe de un archivo propio."""
    url = pyodide.notebook_url(handouts.OWN_REPORT.stem)
    return f'<p><a class="course-button" href="../{url}">Evaluar mis predicciones</a></p>'


def consent_key() -> str:
    """Dónde anota el navegador el permiso. Con otra versión u otro servidor se pide de nuevo."""
    return f"course-lib:pyodide:v1:{pyodide.pyodide_url()}"


def launch_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    titles = {
        path.stem: app.env.titles[f"book/{path.stem}"].astext() for path in notebooks.chapters()
    } | {handouts.OWN_REPORT.stem: "El informe de tus predicciones"}
    context = {
        "title": "Ejecutar en el navegador",
        "titles": titles,
        "megabytes": MEGABYTES,
        "host": urlsplit(pyodide.pyodide_url()).hostname,
        "launch": {
            "notebooks": {n: f"{lite.FOLDER}/notebooks/index.html?path={n}.ipynb" for n in titles},
            "pyodide": pyodide.pyodide_url(),
            "packages": [*pyodide.KERNEL_PACKAGES, *pyodide.course_packages()],
            "consent": consent_key(),
        },
    }
    yield pyodide.LAUNCH_PAGE, context, "course-launch.html"


def guard_entrances(app: Sphinx, error: Exception | None) -> None:
    """Quien llega a JupyterLite por un enlace que le han pasado ve también el aviso."""
    script = f"""<script>{{
      let allowed = false;
      try {{ allowed = localStorage.getItem({json.dumps(consent_key())}); }} catch {{}}
      const name = (new URLSearchParams(location.search).get("path") ?? "").replace(/.ipynb$/, "");
      if (!allowed) location.replace("../../{pyodide.notebook_url("")}" + encodeURIComponent(name));
    }}</script>"""
    if error is None:
        for page in (app.outdir / lite.FOLDER).glob("*/index.html"):
            html = page.read_text("utf-8").replace("<html>", '<html lang="es">', 1)
            page.write_text(html.replace("</title>", f"</title>{script}", 1), encoding="utf-8")


def binder_url(repository: str, branch: str, notebook: str) -> str:
    """La dirección que abre un cuaderno del repositorio en el JupyterLab de Binder."""
    escape = partial(quote, safe="")
    parts = urlsplit(repository)
    source = f"gh{parts.path}" if parts.hostname == "github.com" else f"git/{escape(repository)}"
    path = escape(f"lab/tree/{notebook}")
    return f"https://mybinder.org/v2/{source}/{escape(branch)}?urlpath={path}"


def offer_binder(app: Sphinx, config: Config) -> None:
    """Los botones de Binder y del repositorio, cuando se conoce la dirección de este."""
    repository = addresses.repository()
    if repository is None:
        return
    config.html_context["course_repository"] = repository.url
    config.html_context["course_binder"] = {
        f"book/{path.stem}": binder_url(*repository, f"book/{path.name}")
        for path in notebooks.chapters()
    }


def connect(app: Sphinx) -> None:
    app.config.html_context["course_run_urls"] = {
        f"book/{path.stem}": pyodide.notebook_url(path.stem) for path in notebooks.chapters()
    }
    app.connect("config-inited", offer_binder)
    app.connect("html-collect-pages", launch_page)
    app.connect("build-finished", guard_entrances, priority=700)  # después de JupyterLite
