"""Cada función examina una página abierta y devuelve la lista de sus defectos."""

import re

from axe_playwright_python.sync_playwright import Axe

# Reglas leves que el tema incumple de fábrica y que el sitio corrige.
MENDED_RULES = ["label-content-name-mismatch", "region", "empty-table-header"]
ENGLISH = re.compile(
    r"\b(the|this|to|of|and|by|toggle|search|sidebar|main|page|repository|suggest|edit|issue|open|"
    r"link|heading|hidden|show|hide|content|contents|copy|clipboard|download|launch|source|skip|"
    r"previous|next|back|light|dark|mode|settings|home|navigation|results|parameters|returns|"
    r"pagina)\b",  # la última, sin tilde, es del tema
    re.IGNORECASE,
)
INTERFACE_TEXTS = """() => {
  const attributes = ["title", "aria-label", "placeholder", "alt", "data-tooltip", "data-bs-title"];
  const texts = [...document.querySelectorAll("body *")]
    .flatMap((element) => attributes.map((name) => element.getAttribute(name)));
  const frame = document.body.cloneNode(true);
  frame.querySelectorAll("article, code, script, style").forEach((element) => element.remove());
  const controls = document.querySelectorAll("article :is(details.hide > summary, button)");
  const visible = [frame, ...controls].flatMap((element) => element.textContent.split("\\n"));
  return [...new Set([document.title, ...texts, ...visible].filter(Boolean))];
}"""
BROKEN_FORMULAS = """() => {
  const errors = [...document.querySelectorAll("mjx-merror")].map((e) => e.dataset.mjxError);
  const untouched = [...document.querySelectorAll("article .math:not(:has(mjx-container))")];
  const prose = (document.querySelector("article") ?? document.body).cloneNode(true);
  prose.querySelectorAll("pre, code, script, style, .math").forEach((element) => element.remove());
  const leaked = prose.textContent.match(/\\$\\$.{0,40}|\\$[^\\s$][^$\\n]*\\$|\\\\[a-z]{2,}/g);
  return [...errors, ...untouched.map((element) => element.textContent), ...(leaked ?? [])];
}"""
HIDDEN_OVERFLOW = """() => [...document.querySelectorAll("article *:not(textarea, .math *)")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 && box.checkVisibility())
  .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowX))
  .filter((box) => !box.dataset.more || box.querySelectorAll(".math-piece").length > 1)
  .map((box) => `${box.className}: ${box.textContent.slice(0, 60)}`)"""
# El código resaltado son miles de <span>. A axe le basta con uno de cada color.
THIN_OUT = """() => {
  const seen = new Set();
  for (const token of document.querySelectorAll(".highlight pre span")) {
    if (seen.has(token.className)) token.replaceWith(token.textContent);
    else seen.add(token.className);
  }
  document.querySelectorAll(".highlight pre").forEach((pre) => pre.normalize());
}"""
# Casi todo el tiempo de axe se va en el contraste, que es el mismo en las cien celdas de una tabla:
# lo mide en un texto de cada aspecto, que cuenta su letra y todo lo que tiene alrededor, y no lo
# repite en los aspectos que ya ha aprobado en otra página.
RUN_AXE = """async ([options, approved]) => {
  const seen = new Set(approved.split("\\n")), known = seen.size;
  const choose = (element, around) => {
    const style = getComputedStyle(element);
    const place = [around, element.tagName, element.getAttribute("class"), style.opacity,
      style.backgroundColor, style.backgroundImage, style.position, element.disabled].join();
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const text = own.map((node) => node.data).join("").trim();
    const look = [place, style.color, style.fontSize, style.fontWeight, text.length > 1].join();
    const first = /[\\p{L}\\d]/u.test(text) && element.checkVisibility() && !seen.has(look);
    if (element.toggleAttribute("data-contrast", first)) seen.add(look);
    for (const child of element.children) choose(child, place);
  };
  choose(document.body, "");
  const selector = "[data-contrast], input, select, textarea";
  axe.configure({ rules: [{ id: "color-contrast", selector }] });
  return [(await axe.run(options)).violations, [...seen].slice(known).join("\\n")];
}"""


def english_texts(page):
    return [text.strip() for text in page.evaluate(INTERFACE_TEXTS) if ENGLISH.search(text)]


def broken_formulas(page):
    return page.evaluate(BROKEN_FORMULAS)


def sideways_scroll(page):
    """Los píxeles que la página sobresale de la pantalla."""
    return page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]


def hidden_overflow(page):
    """Lo que se desplaza de lado sin mostrarlo, y las fórmulas que podrían partirse y no caben."""
    return page.evaluate(HIDDEN_OVERFLOW)


def accessibility_violations(page, approved=None):
    """``approved`` acumula, de una página a otra, los aspectos que tienen buen contraste."""
    page.evaluate(THIN_OUT)
    options = {
        "preload": False,  # axe pediría las hojas de estilo importadas en una ruta equivocada
        "resultTypes": ["violations"],
        "rules": {rule: {"enabled": True} for rule in MENDED_RULES},
    }
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    approved = [] if approved is None else approved
    violations, looks = page.evaluate(RUN_AXE, [options, "\n".join(approved)])
    if looks and not any(violation["id"] == "color-contrast" for violation in violations):
        approved += looks.split("\n")
    return [
        f"{violation['id']}: {node['html'][:120]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical") or violation["id"] in MENDED_RULES
        for node in violation["nodes"][:3]
    ]
