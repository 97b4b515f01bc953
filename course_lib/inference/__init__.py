"""Intervalos y pruebas sobre predicciones fijas: aquí no se vuelve a entrenar ningún modelo."""

from .chance import chance_test
from .comparison import compare, comparisons, mcnemar
from .corrected_t import corrected_t_test
from .estimation import interval, intervals
from .multiplicity import holm
from .prevalence import corrected_rate
from .proportions import proportion_interval, sample_size
from .results import Comparison, Interval, McNemarResult, gap
from .scores import auc_interval, compare_auc

__all__ = [
    "Comparison",
    "Interval",
    "McNemarResult",
    "auc_interval",
    "chance_test",
    "compare",
    "compare_auc",
    "comparisons",
    "corrected_rate",
    "corrected_t_test",
    "gap",
    "holm",
    "interval",
    "intervals",
    "mcnemar",
    "proportion_interval",
    "sample_size",
]
