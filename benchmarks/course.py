"""El tiempo de CPU de las órdenes del docente, de ``check`` y de cada acción en el sitio.

Necesita ``make book``, Chromium y npm. En el sitio se suman todos los procesos del navegador.
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page, expect

import course_lib as cl
from book._tools.browser import chromium
from book._tools.notebooks import BUILD
from course_lib.teaching import chapters, check
from course_lib.teaching.checker import FunctionExercise, load_exercises
from tests.pyodide import local_copy, route_to

from .timing import command_time, duration, print_header, print_row, print_setting

COMMANDS = {
    "`--help`": "--help",
    "`--version`": "--version",
    "`examen`, 30 variantes para Moodle": "examen --conceptos -o banco.xml",
    "`examen`, 200 variantes para Moodle": "examen --conceptos --variantes 200 -o banco.xml",
    "`examen`, 200 variantes en papel": "examen --conceptos --variantes 200 -o examen.html",
    "`tarea`, 1000 filas y 20 columnas": "tarea 1000.csv -o corta",
    "`tarea`, 100 000 filas y 20 columnas": "tarea 100000.csv -o larga",
}
SITE = (BUILD / "html").as_uri()


def commands() -> None:
    print_header("Orden", "Tiempo de CPU")
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        for n in (1000, 100_000):
            table = pd.DataFrame(rng.normal(size=(n, 19)).round(4)).add_prefix("x")
            table.assign(clase=rng.choice(["sí", "no"], n)).to_csv(Path(folder, f"{n}.csv"))
        for title, line in COMMANDS.items():
            print_row(title, duration(command_time(line, folder)))


def checks() -> None:
    """La primera llamada, que calcula la respuesta y los errores, con scikit-learn ya cargado."""
    cl.datasets.iris()
    seconds = {}
    for chapter in chapters.folders():
        for number, exercise in load_exercises(chapter).items():
            is_function = isinstance(exercise, FunctionExercise)
            start = time.process_time()
            check(number, exercise.solution if is_function else dict.fromkeys(exercise.expected, 9))
            seconds[number] = time.process_time() - start
    print_header(f"`check`, en {len(seconds)} ejercicios", "Tiempo de CPU")
    print_row("mediana", duration(np.median(list(seconds.values()))))
    print_row(f"el más lento, el {max(seconds, key=seconds.get)}", duration(max(seconds.values())))


def cpu_time(browser: Browser, page: Page, action: Callable[[], object]) -> float:
    """Lo que gasta el navegador desde la acción hasta que pinta su resultado."""
    session = browser.new_browser_cdp_session()

    def spent() -> dict[int, float]:
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200)))")
        return {
            p["id"]: p["cpuTime"] for p in session.send("SystemInfo.getProcessInfo")["processInfo"]
        }

    before = spent()
    action()
    return sum(seconds - before.get(process, 0) for process, seconds in spent().items())


def visit(page: Page, path: str) -> None:
    page.goto(f"{SITE}/{path}")
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")


def run_code(page: Page, body: str) -> None:
    exercise = page.locator('[data-exercise="2.3"]')
    exercise.get_by_role("textbox").fill(f"def vpn(s, e, p):\n    return {body}")
    exercise.get_by_role("button", name="Comprobar").click()
    expect(exercise.get_by_role("status")).to_contain_text("Casos superados", timeout=120_000)


def site() -> None:
    print_header("En el sitio", "Tiempo de CPU")
    (cache := BUILD / "pyodide").mkdir(exist_ok=True)
    with chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        route_to(local_copy(cache), page)
        visit(page, "book/index.html")
        field = page.locator('[data-exercise="2.1"] input').first
        slider = page.locator(".explorer [type=range]").first
        actions: dict[str, Callable[[], object]] = {
            "buscar una palabra": partial(visit, page, "search.html?q=calibración"),
            "buscar ocho": partial(
                visit, page, "search.html?q=" + "intervalo modelo clase caso " * 2
            ),
            "abrir la hoja de fórmulas": partial(visit, page, "book/apendices/formulas.html"),
            "abrir la referencia": partial(visit, page, "book/apendices/api.html"),
            "abrir el capítulo 2": partial(visit, page, "book/02_ratios.html"),
            "mover un explorador": lambda: slider.press("ArrowRight"),
            "corregir unos campos": lambda: (field.fill("0,85"), field.press("Enter")),
            "responder una pregunta": page.locator(".quiz summary").first.click,
            "comprobar una función, cargando Python": partial(run_code, page, "e"),
            "comprobarla otra vez": partial(run_code, page, "s"),
        }
        for title, action in actions.items():
            print_row(title, duration(cpu_time(browser, page, action)))


if __name__ == "__main__":
    print_setting()
    commands()
    checks()
    site()
