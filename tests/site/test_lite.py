"""JupyterLite y Pyodide de verdad, con NumPy, sobre el sitio publicado dentro de una carpeta.

Los capítulos necesitan bibliotecas que solo están en el CDN, así que aquí el primero se cambia por
uno que se conforma con NumPy. Python arranca una vez: las pruebas son los pasos de una visita.
"""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from book._ext.pyodide import bundled_packages, course_packages, notebook_url, pyodide_url
from book._tools import notebooks, wheels
from book._tools.handouts import handout
from tests.pyodide import read_lock
from tests.site import lite
from tests.site.pages import CHAPTERS, PHONE, short_name

NAME = short_name(CHAPTERS[0])
# Como lo guarda Excel en Windows: no es UTF-8.
OWN_FILE = "real;predicción\r\nsí;<b>ñu\r\n".encode("cp1252")
CELLS = [
    f"modulos = [__import__(nombre) for nombre in {bundled_packages()}]",
    """import sys
import numpy as np
from course_lib.significance import count_as_good
from course_lib.teaching import quiz
from course_lib.teaching.prompts import Download, ask_file, ask_positive
ejemplo = open("predicciones.csv", encoding="utf-8-sig").read(9)
print(sys.platform, count_as_good(6, np.arange(10)), ejemplo)""",
    'archivo = await ask_file("predicciones.csv")',
    'print("positiva:", await ask_positive(["sí", "<b>ñu"]))',
    "Download(archivo)",
    "quiz(1)",
]


def publish(site, title):
    cells = [new_markdown_cell(f"# {title}"), *map(new_code_cell, CELLS)]
    path = site / "jupyter" / "files" / f"{NAME}.ipynb"
    path.unlink()
    notebooks.write(handout(new_notebook(cells=cells, metadata=notebooks.METADATA)), path)


@pytest.fixture(scope="module")
def student(browser, serve, site_dir, route_pyodide, tmp_path_factory):
    """Alguien que, desde un teléfono, abre el primer capítulo y lo ejecuta entero."""
    site = tmp_path_factory.mktemp("servidor") / "mi curso"
    shutil.copytree(site_dir, site, copy_function=os.symlink)
    publish(site, "Primera edición")
    url = f"{serve(site.parent)}/mi%20curso"
    with browser.new_context(viewport=PHONE) as context:
        requests = []
        route_pyodide(context)
        context.on("request", lambda request: requests.append(request))
        page = context.new_page()
        page.goto(f"{url}/{CHAPTERS[0]}.html")
        page.get_by_role("link", name="Ejecutar en el navegador").first.click()
        lite.accept_download(page)
        lite.run_all(page)
        lite.choose_file(page, {"name": "mío.csv", "mimeType": "text/csv", "buffer": OWN_FILE})
        lite.press(page, "<b>ñu")
        lite.reach_the_end(page)
        yield SimpleNamespace(page=page, site=site, url=url, requests=requests)


def test_run_all_needs_no_other_step(student):
    outputs = student.page.locator(".jp-OutputArea-output")
    expect(outputs.nth(0)).to_have_text("El paquete del curso está listo.")
    expect(outputs.nth(1)).to_have_text("emscripten 4 Solicitud")
    student.page.locator(".quiz-question summary").first.click()
    expect(student.page.locator(".quiz-score")).to_contain_text("1 de")


def test_the_students_file_reaches_python_byte_for_byte(student):
    expect(student.page.get_by_text("positiva: <b>ñu")).to_be_attached()
    with student.page.expect_download() as download:
        student.page.get_by_role("link", name="Descargar «mío.csv»").click()
    assert download.value.suggested_filename == "mío.csv"
    assert Path(download.value.path()).read_bytes() == OWN_FILE


def test_nothing_is_sent_and_only_pyodide_comes_from_outside(student):
    # El núcleo lee la carpeta con POST a su «service worker», que responde sin salir a la red.
    sent = [r for r in student.requests if r.method != "GET"]
    assert [r.url for r in sent if not r.response().from_service_worker] == []
    outside = {
        r.url for r in student.requests if urlsplit(r.url).hostname not in {"127.0.0.1", None}
    }
    assert {url.rpartition("/")[0] + "/" for url in outside} == {pyodide_url()}


def test_work_outlives_the_visit_and_a_new_edition(student):
    page = student.page
    page.locator(".jp-CodeCell .cm-content").last.fill("mi_trabajo = 1")
    page.evaluate(lite.UNTIL_STORED, "mi_trabajo")  # nadie pulsa «Guardar»
    publish(student.site, "Segunda edición")
    page.goto(f"{student.url}/{notebook_url(NAME)}")  # y ya no hay que aceptar nada
    lite.wait_for_notebook(page)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Primera edición")
    expect(page.locator(".jp-CodeCell .cm-content").last).to_have_text("mi_trabajo = 1")

    page.get_by_role("menuitem", name="Archivo").click()
    page.get_by_text("Cambiar el nombre…").click()
    page.locator(".jp-Dialog input").fill("mi copia.ipynb")
    page.keyboard.press("Enter")
    page.wait_for_url("**/*copia.ipynb")
    page.goto(f"{student.url}/{notebook_url(NAME)}")
    lite.wait_for_notebook(page)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Segunda edición")


def test_our_minimum_versions_admit_pyodides(pyodide_dir):
    offered = read_lock(pyodide_dir)["packages"]
    needed = wheels.course_requirements()
    refused = [name for name in course_packages() if offered[name]["version"] not in needed[name]]
    assert "scikit-learn" in course_packages()
    assert refused == []
