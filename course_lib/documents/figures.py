"""Los gráficos de un documento como archivos PDF o PNG, dibujados con Matplotlib."""

import io
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from .. import plots
from ..display import capitalised
from ..plots.lettering import borrow_glyphs, plain
from ..plots.style import DASHES, REFERENCE, STYLE, unit_square
from ..progress import with_progress
from .blocks import SIGNATURE, Chart, Document, Forest

_MARKERS = "os^Dvp"


def figure_files(document: Document, kind: str) -> dict[str, bytes]:
    """El contenido de cada figura, por el nombre que se añade al del archivo."""
    files = {}
    signed = {"Creator": SIGNATURE, **({"CreationDate": None} if kind == "pdf" else {})}
    with mpl.rc_context(STYLE):
        for slug, ax in with_progress(list(_drawn(document)), "Figuras"):
            # Las revistas piden las letras como TrueType, y una fuente prestada puede no serlo.
            mpl.rcParams["pdf.fonttype"] = 3 if borrow_glyphs(ax) else 42
            stream = io.BytesIO()
            ax.figure.savefig(stream, format=kind, dpi=300, bbox_inches="tight", metadata=signed)  # type: ignore[union-attr]
            files[slug] = stream.getvalue()
    return files


def _drawn(document: Document) -> Iterator[tuple[str, Axes]]:
    for slug, cm in document.matrices.items():
        side = min(3.2 + 0.3 * len(cm.labels), 7)
        yield slug, plots.confusion_matrix(cm, ax=_axes(side + 0.5, side))
    ticks = FuncFormatter(lambda value, _: f"{value:z.6g}".replace(".", document.decimal))
    for row in (b for section in document.sections for b in section.blocks if isinstance(b, list)):
        for chart in row:
            if isinstance(chart, Forest):
                ax = draw_forest(chart, _axes(5.5, 1.1 + 0.35 * len(chart.rows)))
            else:
                ax = _draw_chart(chart)
                ax.yaxis.set_major_formatter(ticks)
            ax.xaxis.set_major_formatter(ticks)
            yield chart.slug, ax


def draw_forest(forest: Forest, ax: Axes | None, **style: Any) -> Axes:
    ax = plots.intervals(forest.rows, reference=forest.reference, ax=ax, **style)
    ax.set(xlabel=plain(forest.title))
    borrow_glyphs(ax)
    return ax


def _draw_chart(chart: Chart) -> Axes:
    ax = unit_square(_axes(4.4, 4.4), capitalised(chart.x_label), capitalised(chart.y_label))
    ax.set_title(plain(chart.subject))
    if chart.reference:
        ax.plot(*zip(*chart.reference, strict=True), **REFERENCE)
    for line, dashes, marker in zip(chart.lines, DASHES, _MARKERS, strict=False):
        name = plain(line.name) if len(line.points) else None
        style: dict[str, Any] = {"dashes": dashes, "marker": marker if chart.markers else ""}
        (drawn,) = ax.plot(*line.points.T, label=name, **style)
        if line.bars:
            ax.vlines(*zip(*line.bars, strict=True), color=drawn.get_color(), linewidth=1)
    if len(chart.lines) > 1:
        ax.legend(handlelength=3.5)
    return ax


def _axes(width: float, height: float) -> Axes:
    return Figure((width, height), layout="constrained").add_subplot()
