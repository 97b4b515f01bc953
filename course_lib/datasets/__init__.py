"""Los conjuntos de datos del curso, con nombres en español. Ninguno se descarga."""

from .dataset import Dataset
from .from_sklearn import breast_cancer, digits, iris
from .invented import hotel_reviews, judged_replies, screening
from .uci import german_credit, hypothyroid, red_wine, vowels

__all__ = [
    "Dataset",
    "breast_cancer",
    "digits",
    "german_credit",
    "hotel_reviews",
    "hypothyroid",
    "iris",
    "judged_replies",
    "red_wine",
    "screening",
    "vowels",
]
