"""Respuestas de los capítulos 1 a 7: las resueltas a mano pasan, y las que solo se acercan, no."""

import numpy as np
import pytest

from course_lib.teaching import check


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("1.4", {"VP": 46, "FN": 7, "FP": 0, "VN": 90}),
        ("2.4", 0.0459),
        ("2.4", 0.046),
        ("3.1", {"F0.5": 0.643, "F1": 0.450, "F2": 0.346}),
        ("3.3", 0.711),
        ("3.4", {"F1 bien calculado": 0.267, "F1 de aceptarlo todo": 0.974}),
        ("4.6", {"lineal": 0.512, "cuadrático": 0.576}),
        ("5.1", 0.684),
        ("5.2", {"R": 0.750, ".632": 0.240, ".632+": 0.312}),
        ("5.4", {"conocidas": 0.63, "error": 0.50}),
        ("6.3", {"con 10": 0.065, "límite": 0.050}),
        ("7.3", 0.12),
        ("7.3", 0.22),
    ],
)
def test_answers_rounded_as_asked_pass(number, answer):
    assert check(number, answer).correct


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("2.4", 0.0458),
        ("3.3", 0.707),
        ("3.4", {"F1 bien calculado": 0.267, "F1 de aceptarlo todo": 0.975}),
        ("5.1", 0.679),
        ("5.1", 0.688),
        ("5.2", {"R": 0.750, ".632": 0.240, ".632+": 0.316}),
        ("7.3", 0.08),
        ("7.3", 0.16),
        ("7.3", 0.26),
    ],
)
def test_near_misses_fail(number, answer):
    assert check(number, answer).status == "todavía no"


def test_a_mistake_is_not_taken_for_its_neighbour():
    said = repr(check("5.1", 1 - (1 / 4) ** 4))
    assert "salga las cuatro veces" in said
    assert "sumar" not in said


def test_a_miscounted_cell_is_not_taken_for_a_wrong_formula():
    keys = ["exactitud", "sensibilidad", "precisión", "tasa de falsos positivos"]
    answer = dict(zip(keys, [0.9, 0.75, 0.6, 0.118], strict=True)) | {"media geométrica": 0.813}
    said = repr(check("2.1", answer))
    assert "150 piezas aceptadas" in said
    assert "aritmética" not in said


def test_rounding_the_normalised_matrix_fails():
    def rounded(true, predicted, m):
        counts = np.zeros((m, m))
        np.add.at(counts, (true, predicted), 1)
        return (counts / counts.sum(axis=1, keepdims=True)).round(2)

    assert "redondeado" in repr(check("1.3", rounded))
