"""Las figuras del curso. Cada función admite ``ax=`` y devuelve los ejes en los que dibuja."""

from .curves import (
    decision_curve,
    precision_recall_curve,
    roc_curve,
    score_histogram,
    threshold_curve,
)
from .estimates import intervals, null_distribution
from .lettering import plain
from .matrix import confusion_matrix
from .reliability import reliability_diagram
from .style import BLUE, GRAY, GREEN, ORANGE, PINK, RED, SKY, STYLE, use_style

__all__ = [
    "BLUE",
    "GRAY",
    "GREEN",
    "ORANGE",
    "PINK",
    "RED",
    "SKY",
    "STYLE",
    "confusion_matrix",
    "decision_curve",
    "intervals",
    "null_distribution",
    "plain",
    "precision_recall_curve",
    "reliability_diagram",
    "roc_curve",
    "score_histogram",
    "threshold_curve",
    "use_style",
]
