"""Intervalos y pruebas sobre predicciones fijas: aquí no se vuelve a entrenar ningún modelo.

``interval`` (en ``estimation``) y ``compare`` (en ``comparison``) comprueban la llamada y eligen
un método. Cada método tiene su módulo:

==============================  ==========================  ====================
Métrica                         Intervalo                   Prueba
==============================  ==========================  ====================
una proporción                  ``proportions``             ``paired``
otra métrica de la matriz       ``dirichlet``, ``adverse``  ``swaps``
AUC y precisión media           ``areas``                   ``areas``
Brier y pérdida logarítmica     ``losses``                  ``losses``
con ``method="bootstrap"``      ``bootstrap``               ``bootstrap``
==============================  ==========================  ====================

Los de la matriz reciben las filas resumidas en un ``Sample``, y los de puntuaciones, descompuestas
por ``influence``. Todos descuentan los grupos con ``groups``. Sobre ellos se apoyan ``ranking``,
que ordena varios modelos, y ``gaps``, que compara subgrupos.
"""

from .chance import chance_test
from .comparison import compare, compare_auc, comparisons
from .corrected_t import corrected_t_test
from .estimation import auc_interval, interval, intervals
from .multiplicity import holm
from .paired import McNemarResult, mcnemar
from .prevalence import corrected_rate
from .proportions import proportion_interval, sample_size
from .results import Comparison, Interval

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
    "holm",
    "interval",
    "intervals",
    "mcnemar",
    "proportion_interval",
    "sample_size",
]
