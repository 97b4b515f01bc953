"""El informe como HTML: un fragmento para un cuaderno o una página que no depende de nada.

Los gráficos van en SVG, y no en Matplotlib, para que la página salga idéntica en cualquier
máquina, siga el tema claro u oscuro y ocupe lo mismo con cien filas que con un millón.
"""

import math

import jinja2

from ..display import html_block
from ..text import printable
from .blocks import Document, Forest, Table
from .charts import SIDE


def _axis(forest: Forest) -> tuple[float, float]:
    """De 0 a 1, o más allá si algún intervalo se sale."""
    ends = [x for row in forest.rows.values() for x in (row.low, row.value, row.high)]
    finite = [x for x in (*ends, forest.reference) if math.isfinite(x)]
    return math.floor(min([0, *finite])), math.ceil(max([1, *finite]))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("course_lib.reporting", "assets"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.tests["table"] = lambda block: isinstance(block, Table)
_TEMPLATES.tests["forest"] = lambda block: isinstance(block, Forest)
_TEMPLATES.tests["finite"] = math.isfinite
_TEMPLATES.filters["across"] = lambda x: round(SIDE * x)
_TEMPLATES.filters["down"] = lambda y: round(SIDE * (1 - y))
_TEMPLATES.globals.update(side=SIDE, axis=_axis)


def as_fragment(document: Document) -> str:
    return html_block(_TEMPLATES.get_template("report.html").render(doc=document, page=False))


def as_page(document: Document) -> str:
    return _TEMPLATES.get_template("page.html").render(doc=document, page=True)
