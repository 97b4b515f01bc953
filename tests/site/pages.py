"""Las páginas del libro, según ``_toc.yml``, y cómo abrirlas en el navegador."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
TOC = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
DOCUMENTS = [TOC["root"], *(entry["file"] for part in TOC["parts"] for entry in part["chapters"])]
CHAPTERS = [entry["file"] for p in TOC["parts"] if p.get("numbered") for entry in p["chapters"]]
PAGES = [*DOCUMENTS, "search"]

DESKTOP = {"width": 1400, "height": 900}
PHONE = {"width": 390, "height": 844}


def short_name(page):
    return page.rpartition("/")[2]


def chapter_number(page):
    return int(short_name(page)[:2])


def read_page(site_dir, name):
    return BeautifulSoup((site_dir / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


@dataclass
class Visit:
    """Una pestaña y lo que ha ocurrido en ella. Nada sale del servidor de la prueba."""

    page: object
    origin: str
    formulas: bool = True  # componerlas es casi todo lo que tarda en abrirse un capítulo
    requests: list = field(default_factory=list)
    outside: list = field(default_factory=list)
    errors: list = field(default_factory=list)

    def __post_init__(self):
        self.page.route(re.compile(f"^(?!{re.escape(self.origin)}/)"), self._block)
        if not self.formulas:
            self.page.route("**/mathjax/*.js", lambda route: route.fulfill(body=""))
        self.page.on("response", lambda response: self.requests.append(response.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._log)

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def _log(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def open(self, path):
        self.page.goto(f"{self.origin}/{path}")
        self.page.evaluate("async () => { await window.MathJax?.startup?.promise }")
        self.page.evaluate("async () => { await document.fonts.ready }")
        return self
