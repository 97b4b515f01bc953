"""Lo que comparten las pruebas: Chromium, Pyodide y el sitio, servido en esta máquina."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Ni una petición que se escape de las rutas de una prueba sale de esta máquina.
ONLY_LOCAL = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
PATIENCE = 60_000  # ms: las pruebas comparten la máquina, y solo espera tanto la que va a fallar
# Piden otro Python, Internet o varios minutos: «make pyodide», «make cdn» y «make released».
collect_ignore = ["on_request"]
# Las pruebas del sitio que no necesitan ningún capítulo en particular.
ANY_CHAPTERS = {"test_every_page", "test_files", "test_extension", "test_appendices"}


def unavailable(reason):
    """Omite la prueba y dice por qué; en integración continua, la hace fallar."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def is_cut():
    from book._tools import notebooks

    return set(notebooks.chapters()) != set(notebooks.in_folder())


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Uno más que núcleos: las pruebas de un navegador pasan ratos esperando."""
    return os.cpu_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marca cada prueba según lo que usa, para poder elegirlas con ``-m``."""
    for item in items:
        if item.path.parent.name == "site" and item.path.stem not in ANY_CHAPTERS and is_cut():
            item.add_marker(pytest.mark.skip(reason="_toc.yml deja fuera algún capítulo"))
        for fixture, marker in (("chromium_path", "browser"), ("site_dir", "site")):
            if fixture in getattr(item, "fixturenames", ()):
                item.add_marker(marker)


@pytest.fixture(scope="session")
def chromium_path():
    from book._tools.browser import find_chromium

    path = find_chromium()
    if path is None:
        unavailable("No hay Chromium en el PATH: instálalo (en Debian, «apt install chromium»).")
    return path


@pytest.fixture(scope="module")
def browser(chromium_path):
    """Un Chromium por módulo: mientras está abierto, Playwright ocupa el bucle de eventos."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path, args=[ONLY_LOCAL])
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site_dir():
    """La carpeta del sitio: ``_build/html``, o la que diga ``COURSE_SITE``."""
    folder = Path(os.environ.get("COURSE_SITE", ROOT / "_build" / "html")).resolve()
    if not folder.is_dir():
        unavailable(f"No existe {folder}: construye el sitio con «make book».")
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        """No llena la salida de pytest con una línea por petición."""


@pytest.fixture(scope="session")
def serve():
    """Una función que sirve una carpeta en 127.0.0.1 y devuelve su dirección, sin barra final."""
    with ExitStack() as stack:

        def start(folder):
            handler = partial(QuietHandler, directory=folder)
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start


@pytest.fixture(scope="session")
def site_url(serve, site_dir):
    return serve(site_dir)


@pytest.fixture(scope="session")
def pyodide_dir(pytestconfig):
    """Pyodide con NumPy, en la caché de pytest."""
    from tests.pyodide import local_copy

    if shutil.which("npm") is None:
        unavailable("Pyodide se descarga con npm: instálalo (en Debian, «apt install npm»).")
    return local_copy(pytestconfig.cache.mkdir("pyodide"))


@pytest.fixture(scope="session")
def route_pyodide(pyodide_dir):
    """Una función que da la copia local a un contexto o a una pestaña, en lugar del CDN."""
    from tests.pyodide import route_to

    return partial(route_to, pyodide_dir)
