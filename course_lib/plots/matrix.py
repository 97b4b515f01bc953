"""La matriz de confusión como mapa de calor."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap

from .. import confusion
from ..arrays import Array, check_choice
from ..confusion import ConfusionMatrix
from ..display import count_text, number
from ..labels import Column
from .lettering import plain
from .style import axes, figure, is_small, refuse_extra, room, wrong_input

_MAX_ANNOTATED, _MAX_TICKS, _MAX_LETTERS = 15, 30, 24
_MAX_TICKS_SMALL, _DIGITS_PER_INCH = 10, 10


@figure
def confusion_matrix(
    cm: ConfusionMatrix | Column,
    y_pred: Column | None = None,
    *,
    labels: Column | None = None,
    normalize: str | None = None,
    cmap: str | Colormap = "Blues",
    ax: Axes | None = None,
) -> Axes:
    """Dibuja los recuentos o, con ``normalize="true"``, las proporciones de cada fila.

    Recibe una matriz, o las clases reales y las predichas. Con más de 15 clases, o si no
    caben, una barra de color sustituye a los números.
    """
    if isinstance(cm, ConfusionMatrix):
        refuse_extra(cm, y_pred=y_pred, labels=labels)
    elif y_pred is not None:
        cm = confusion.confusion_matrix(cm, y_pred, labels=labels)
    else:
        raise wrong_input(cm, "(y_true, y_pred) o el resultado de cl.confusion_matrix")
    if normalize is not None:
        check_choice(normalize, "normalize", ("true", "predicted", "all"))
    values = (cm.to_frame() if normalize is None else cm.normalize(normalize)).to_numpy()
    k = len(cm.labels)
    side = min(2.7 + 0.3 * k, 7)
    ax = axes(ax, (side + 0.5, side))
    top = (values.max() or 1) if normalize is None else 1
    image = ax.imshow(values, cmap=cmap, vmin=0, vmax=top)
    digits = 4 if normalize else len(count_text(top))
    if k <= _MAX_ANNOTATED and k * digits <= _DIGITS_PER_INCH * room(ax):
        _annotate(ax, values, image.to_rgba(values), proportions=normalize is not None)
    else:
        ax.figure.colorbar(image, ax=ax, shrink=0.8, label="Proporción" if normalize else "Casos")
    ticks = range(0, k, -(-k // (_MAX_TICKS_SMALL if is_small(ax) else _MAX_TICKS)))
    names = [_shortened(str(cm.labels[i])) for i in ticks]
    ax.set_xticks(ticks, names)
    ax.set_yticks(ticks, names)
    if len(names) * max(map(len, names)) > (16 if is_small(ax) else 32):
        ax.set_xticks(ticks, names, rotation=45, ha="right", rotation_mode="anchor")
    ax.set(xlabel="Clase predicha", ylabel="Clase real")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    return ax


def _annotate(ax: Axes, values: Array, fills: Array, *, proportions: bool) -> None:
    size = "large" if len(values) <= (2 if is_small(ax) else 4) else "small"
    dark = (fills[..., :3] @ [0.299, 0.587, 0.114] < 0.54) & ~np.isnan(values)
    for (i, j), value in np.ndenumerate(values):
        text = "—" if np.isnan(value) else number(value, 2) if proportions else count_text(value)
        color = "white" if dark[i, j] else "black"
        ax.text(j, i, text, ha="center", va="center", color=color, size=size, in_layout=False)


def _shortened(name: str) -> str:
    return plain(name if len(name) <= _MAX_LETTERS else name[: _MAX_LETTERS - 1] + "…")
