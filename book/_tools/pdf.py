"""Escribe el libro en `_build/pdf`, impreso con Chromium a partir del sitio ya construido.

Las páginas se unen en un solo documento HTML, con portada e índice. Así Chromium las numera y
convierte los enlaces en saltos internos.
"""

import itertools
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import jinja2
import pypdfium2 as pdfium
from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser, Page

from book._tools import notebooks
from book._tools.browser import chromium

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
)
TEMPLATES.filters["css_text"] = lambda text: "".join(f"\\{ord(letter):06x}" for letter in text)
ANCHORS = itertools.count()
SCREEN_ONLY = (
    ".solo-pantalla, .headerlink, .course-button, .toctree-wrapper, .exercise-note, "
    ".course-landing :is(#como-practicar, #evalua-tu-modelo, #en-tu-equipo-o-en-colab)"
)
# El código de las figuras sigue plegado, y el cuestionario imprime sus respuestas al final.
UNFOLDED = "details:not(.hide, .quiz-option), .tag_solution details"
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }"
CONTENTS = ".pdf-contents a"


@dataclass(frozen=True)
class SitePage:
    """Una página del sitio, y la parte del libro a la que pertenece."""

    url: str
    part: str
    head: Tag
    article: Tag


@dataclass(frozen=True)
class Entry:
    """Una línea del índice."""

    text: str
    anchor: str


def write_pdf(browser: Browser, site: Path, destination: Path) -> int:
    """Escribe el PDF del sitio construido en `site` y devuelve su número de páginas.

    Imprime dos veces: la primera dice en qué página cae cada entrada del índice.
    """
    with tempfile.TemporaryDirectory() as folder, browser.new_context() as context:
        source = Path(folder, "libro.html")
        source.write_text(_assemble(site), encoding="utf-8")
        page = context.new_page()
        page.emulate_media(media="print", color_scheme="light", reduced_motion="reduce")
        page.goto(source.as_uri(), timeout=0)
        page.evaluate(TYPESET)
        with pdfium.PdfDocument(_print(page, bookmarks=False)) as draft:
            _number_contents(page, draft)
            pages = len(draft)
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(_print(page, bookmarks=True))
    return pages


def _assemble(site: Path) -> str:
    """El HTML del libro entero, con los números de página del índice aún vacíos."""
    pages = [_read(site / f"{name}.html", part) for part, name in notebooks.contents()]
    _link(pages)
    headings = [[_entry(heading) for heading in page.article.select("h1, h2")] for page in pages]
    return TEMPLATES.get_template("pdf.html").render(
        # Sphinx solo carga MathJax en las páginas que tienen fórmulas.
        head=max(pages, key=lambda page: len(page.article.select(".math"))).head,
        pages=list(zip(pages, headings, strict=True)),
        subtitle=pages[0].article.select("p")[0].get_text(),
        picture=pages[0].article.select("img")[0],
    )


def _read(path: Path, part: str) -> SitePage:
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    url = path.resolve().as_uri()
    for element in soup.select(SCREEN_ONLY + ", title"):
        element.decompose()
    for editor in soup.select("form:has(textarea)"):
        stub = editor.select("textarea")[0]
        stub.name, stub.attrs = "pre", {}
        editor.replace_with(stub)
    for explorer in soup.select(".box-try + .cell:has(.explorer)"):
        box = explorer.find_previous_siblings(limit=1)[0]
        box.wrap(soup.new_tag("div", attrs={"class": "pdf-together"})).append(explorer)
    for element in soup.select(UNFOLDED):
        element["open"] = ""
    for element in soup.select(".tag_solution summary .expanded"):
        element.string = "Solución"
    for selector, attribute in (("a[href], link[href]", "href"), ("[src]", "src")):
        for element in soup.select(selector):
            element[attribute] = urljoin(url, str(element[attribute]))
    return SitePage(url, part, soup.select("head")[0], soup.select("article.bd-article")[0])


def _link(pages: list[SitePage]) -> None:
    """Lleva cada enlace a su destino dentro del documento. Si no está, deja solo el texto."""
    articles = {page.url: page.article for page in pages}
    for page in pages:
        for link in page.article.select('a[href^="file:"]'):
            url, fragment = urldefrag(str(link["href"]))
            article = articles.get(url)
            target = article and (article.find(id=unquote(fragment)) if fragment else article)
            if target:
                link["href"] = f"#{_anchor(target)}"
            else:
                link.unwrap()


def _anchor(target: Tag) -> str:
    """Pone en `target` un ancla única: los `id` del sitio se repiten de un capítulo a otro."""
    anchor = Tag(name="span")
    anchor["id"] = name = f"destino-{next(ANCHORS)}"
    target.insert(0, anchor)
    return name


def _entry(heading: Tag) -> Entry:
    return Entry(heading.get_text().replace(r"\(", "").replace(r"\)", ""), _anchor(heading))


def _print(page: Page, *, bookmarks: bool) -> bytes:
    return page.pdf(
        prefer_css_page_size=True, print_background=True, outline=bookmarks, tagged=bookmarks
    )


def _number_contents(page: Page, draft: pdfium.PdfDocument) -> None:
    links = page.locator(CONTENTS)
    anchors = links.evaluate_all("links => links.map(link => link.hash.slice(1))")
    links.evaluate_all(
        "(links, numbers) => links.forEach((link, i) => link.lastChild.textContent = numbers[i])",
        [_page_number(draft, anchor) for anchor in anchors],
    )


def _page_number(draft: pdfium.PdfDocument, anchor: str) -> int:
    destination = pdfium.raw.FPDF_GetNamedDestByName(draft, anchor.encode())
    return int(pdfium.PdfDest(destination, draft).get_index() + 1)


def main() -> None:
    """Imprime el sitio de `_build/html`."""
    site = notebooks.BUILD / "html"
    destination = notebooks.BUILD / "pdf" / "evaluacion_de_clasificadores.pdf"
    if not site.is_dir():
        raise SystemExit(f"No existe {site}: construye antes el sitio con «make book».")
    print("Imprimiendo el libro…", flush=True)
    with chromium() as browser:
        pages = write_pdf(browser, site, destination)
    print(f"{pages} páginas en {destination}")


if __name__ == "__main__":
    main()
