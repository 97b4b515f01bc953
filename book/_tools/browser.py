"""Un Chromium sin ventana, para imprimir el libro y medir las diapositivas."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, sync_playwright

PROGRAMS = (
    "chromium-headless-shell",  # no monta una ventana para cada pestaña, y gasta mucho menos
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def find_chromium() -> str | None:
    """El navegador de la variable `CHROMIUM` o el del sistema; `None` para el de Playwright."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Abre el navegador, o termina el programa explicando cómo conseguir uno."""
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium())
        except Error as error:
            raise SystemExit(
                "No se puede abrir Chromium. Instálalo, da la ruta de Chrome en la variable "
                "CHROMIUM o ejecuta «.venv/bin/python -m playwright install chromium».\n"
                + error.message.partition("\n")[0]
            ) from error
        with browser:
            yield browser
