"""Abre los capítulos como presentaciones y dice qué diapositivas no se verían bien en clase."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

from book._tools import notebooks
from book._tools.browser import chromium
from book._tools.lab import TIMEOUT, Lab, temporary_lab
from course_lib.plots.style import STYLE

WIDTH, HEIGHT = 1280, 720
MIN_TEXT = 18  # píxeles
# En un PNG no se puede medir la letra: se toma la menor del estilo del libro, en píxeles.
FIGURE_TEXT = min(STYLE["font.size"], STYLE["legend.fontsize"]) * STYLE["figure.dpi"] / 72
MEASURE = Path(__file__).with_name("slides.js").read_text(encoding="utf-8")
FORMULAS_READY = """[...document.querySelectorAll(".jp-RenderedMarkdown p")].every(
    p => !p.textContent.trim().startsWith("$$"))"""


@dataclass(frozen=True)
class Slide:
    """Una diapositiva: los píxeles que le sobran por cada lado, y su texto más pequeño."""

    number: int
    text: str
    below: int
    right: int
    size: float
    smallest: str

    @property
    def faults(self) -> list[str]:
        """Por qué no se vería bien."""
        found = {
            f"sobran {self.below} px por abajo": self.below > 0,
            f"sobran {self.right} px por la derecha": self.right > 0,
            f"hay letra de {self.size:.1f} px («{self.smallest}»)": self.size < MIN_TEXT,
        }
        return [fault for fault, present in found.items() if present]

    def __str__(self) -> str:
        return f"diapositiva {self.number} («{self.text}»): {'; '.join(self.faults)}"


def projector(browser: Browser) -> Page:
    """Una pestaña del tamaño de la pantalla. Vale para todos los capítulos, y así cargan antes."""
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    page.set_default_timeout(TIMEOUT * 1000)
    return page


def open_deck(page: Page, lab: Lab, name: str) -> None:
    """Abre la presentación de un capítulo, y espera a sus estilos y sus fórmulas."""
    for session in page.request.get(lab.address("api/sessions")).json():  # los núcleos anteriores
        page.request.delete(lab.address(f"api/sessions/{session['id']}"))
    page.goto(lab.address(f"rise/{name}"))
    page.wait_for_selector(".reveal.ready section.present")
    page.wait_for_function("document.querySelector('#rise-custom-css').sheet !== null")
    page.wait_for_function(FORMULAS_READY)


def walk(page: Page) -> Iterator[Slide]:
    """Muestra cada diapositiva, una tras otra, y la mide."""
    for number, slide in enumerate(page.locator(".slides > section > section").all(), start=1):
        yield Slide(number=number, **slide.evaluate(MEASURE, FIGURE_TEXT))


def main() -> int:
    """Revisa los capítulos pedidos, o todos. Devuelve 1 si algo no cabe o no se lee."""
    parser = argparse.ArgumentParser(prog="python -m book._tools.slides", description=__doc__)
    chapters = notebooks.parse_paths(parser)
    status = 0
    with temporary_lab(chapters) as lab, chromium() as browser:
        page = projector(browser)
        for chapter in chapters:
            open_deck(page, lab, chapter.name)
            deck = list(walk(page))
            faulty = [slide for slide in deck if slide.faults]
            print(f"{chapter.name}: se ven bien {len(deck) - len(faulty)} de {len(deck)}.")
            for slide in faulty:
                print(f"  {slide}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
