"""La matriz de confusión, sola o apilada, y los cuatro recuentos que salen de ella."""

from .counts import Counts
from .matrix import ConfusionMatrix, GroupedRows
from .multilabel import MultilabelCounts, multilabel_counts
from .tally import confusion_matrix, count_pairs, from_cells, with_cases, with_diagonals

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "GroupedRows",
    "MultilabelCounts",
    "confusion_matrix",
    "count_pairs",
    "from_cells",
    "multilabel_counts",
    "with_cases",
    "with_diagonals",
]
