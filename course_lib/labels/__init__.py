"""Comprueba y codifica, una sola vez, lo que entrega quien usa el paquete."""

from .classes import (
    FoundLabels,
    Label,
    Labels,
    check_spelling,
    chosen_positive,
    is_zero_one,
    positive_label,
    scale_positions,
)
from .columns import (
    CLASS_AXIS,
    Column,
    as_pandas,
    check_same_rows,
    column_names,
    has_names,
    numbers,
    sample_weights,
    vector,
)
from .encoding import MAX_CLASSES, class_names, encode, factorize, group_codes
from .headers import header_classes, words
from .scores import (
    ScoreTable,
    binary_scores,
    class_scores,
    hard_scores_note,
    is_table,
    outcome_probabilities,
    score_notes,
)

__all__ = [
    "CLASS_AXIS",
    "MAX_CLASSES",
    "Column",
    "FoundLabels",
    "Label",
    "Labels",
    "ScoreTable",
    "as_pandas",
    "binary_scores",
    "check_same_rows",
    "check_spelling",
    "chosen_positive",
    "class_names",
    "class_scores",
    "column_names",
    "encode",
    "factorize",
    "group_codes",
    "hard_scores_note",
    "has_names",
    "header_classes",
    "is_table",
    "is_zero_one",
    "numbers",
    "outcome_probabilities",
    "positive_label",
    "sample_weights",
    "scale_positions",
    "score_notes",
    "vector",
    "words",
]
