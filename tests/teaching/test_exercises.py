"""El corrector acepta lo correcto en cualquier envoltorio y explica lo demás sin resolverlo."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.teaching import check
from course_lib.teaching.checker import AnyOf, Feedback, FunctionExercise, ValueExercise

MATRIX = [[12, 3], [8, 77]]


@pytest.mark.parametrize(
    ("answer", "given"),
    [
        (0.6836, 0.683),
        (0.6836, 0.684),
        (AnyOf(0.4, lambda: 0.6), 0.6),
        ({"p": AnyOf(0.4, 0.6)}, {"p": 0.4}),
        (0.8, np.float32(0.8)),
        (0.8, Fraction(4, 5)),
        (lambda: 0.8, np.array(0.8)),
        (0, 0),
        (np.nan, float("nan")),
        (False, np.False_),
        ("precisión", " Precision."),
        (MATRIX, np.array(MATRIX)),
        (MATRIX, pd.DataFrame(MATRIX)),
        (cl.ConfusionMatrix(MATRIX), ((12, 3), (8, 77))),
        (np.array([1, 2]), pd.Series([1, 2])),
        ({"a", "b"}, ["B", "a"]),
        ({"VP": 12, "precisión": lambda: 0.6}, {"precision": 0.6, "vp": 12}),
        ({"VP": 12}, pd.Series({"VP": 12})),
    ],
)
def test_right_values_pass(answer, given):
    assert ValueExercise(answer=answer).check(given).correct


@pytest.mark.parametrize(
    "given", [..., None, [1, ...], {"a": ...}, [[None, None]], np.array([...])]
)
def test_blank_values_are_unattempted(given):
    assert ValueExercise(answer=1).check(given).status == "sin intentar"


@pytest.mark.parametrize(
    ("answer", "given", "words"),
    [
        (0.8, 80, "Parece un porcentaje"),
        (63.2, 0.632, "cien veces menor"),
        (0.8, (0, 8), "con punto, no con coma"),
        (0.8, "0,8", "sin comillas"),
        (0.8, len, "no una función"),
        (0.8, np.nan, "Sale NaN"),
        (np.nan, 0, "no está definido"),
        (0.8, 10**400, "infinito"),
        (0.686, 0.7, "redondeado"),
        (0.89, 0.11, "contrarios"),
        (-0.3, 0.3, "signo"),
        (0.8, 0.806, "abre la pista"),
        (0.75, 0.751, "Te acercas"),
        (0.6836, 0.682, "Te acercas"),
        (6150, 6.15, "los miles"),
        (AnyOf(0.4, 0.6), 0.5, "abre la pista"),
        (True, "sí", "`True` o `False`"),
        (MATRIX, [[12, 8], [3, 77]], "traspuesta"),
        (MATRIX, [[77, 8], [3, 12]], "orden"),
        (MATRIX, [12, 3, 8, 77], "forma `(4,)`"),
        ([1, 2], [], "Faltan elementos"),
        ({"VP": 12}, 7, "claves `'VP'`"),
        ({"a": 0.8, "b": 2}, {"a": 80, "c": 2}, "Revisa: `a`. Falta: `b`. Sobra: `c`."),
        ({"a": 0.8, "b": 2}, {"a": 80, "b": 2}, "`a`: Parece un porcentaje"),
    ],
)
def test_wrong_values_get_a_hint(answer, given, words):
    feedback = ValueExercise(answer=answer).check(given)
    assert feedback.status == "todavía no"
    assert words in repr(feedback)


@pytest.mark.parametrize("answer", [0.8125, "sano", MATRIX, {"a": 0.8125}, {"x"}, True])
@pytest.mark.parametrize(
    "given", [object(), 1j, pd.NA, iter([1]), [[1], 2], [{}], {1: 2}, np.ndarray, b"", pd.Series()]
)
def test_odd_values_neither_raise_nor_reveal_the_answer(answer, given):
    feedback = ValueExercise(answer=answer).check(given)
    assert feedback.status == "todavía no"
    assert not any(leak in repr(feedback) for leak in ["0.8125", "sano", "77", " at 0x"])


def test_dict_mistakes_name_only_their_keys():
    exercise = ValueExercise(
        answer={"VP": 12, "FP": 8, "FN": 3},
        mistakes={"Cruzados.": {"FP": 3, "FN": 8}, "Solo FP.": {"FP": 3}, "Total.": {"VP": 15}},
    )
    assert exercise.check({"VP": 15, "FP": 3, "FN": 8}).messages[1:] == ("Total.", "Cruzados.")
    assert exercise.check({"VP": 12, "FP": 3, "FN": 3}).messages == (
        "Bien: `VP`, `FN`. Revisa: `FP`.",
        "Solo FP.",
    )


def test_each_key_has_its_own_tolerance():
    exercise = ValueExercise(answer={"t": 1.149, "p": 0.253}, tolerance={"t": 0.01})
    assert exercise.check({"t": 1.14, "p": 0.25}).messages[0] == "Bien: `t`. Revisa: `p`."


def share_above(scores, threshold):
    return np.mean(scores >= threshold)


SHARE = FunctionExercise(
    solution=share_above,
    cases=[
        (np.array([0.9, 0.1, 0.3]), 0.5),
        (np.array([0.5, 0.2, 0.7, 0.1]), 0.5),
        (np.array([0.4, 0.3, 0.1]), 0.3),
        (np.array([0.2, 0.2]), 0.2),
        (np.array([]), 0.5),
    ],
    mistakes={"Usa `>=`.": lambda scores, threshold: np.mean(scores > threshold)},
)


def test_right_function_passes_even_where_the_result_is_nan():
    assert SHARE.check(lambda s, t: (s >= t).sum() / len(s)).correct


def test_wrong_function_shows_the_input_the_output_and_the_mistake():
    assert SHARE.check(lambda s, t: np.mean(s > t)).messages == (
        "Casos superados: 2 de 5. Con `s` = `[0.5, 0.2, 0.7, 0.1]`, `t` = `0.5`, "
        "tu función devuelve `0.25`.",
        "Usa `>=`.",
    )


def test_mistake_is_named_despite_a_second_slip():
    assert "Usa `>=`." in SHARE.check(lambda s, t: np.mean(s > t) if len(s) else 0).messages


def test_mistake_is_not_blamed_for_a_coincidence():
    assert "Usa `>=`." not in SHARE.check(lambda s, t: 0.0).messages


CLIPPED = FunctionExercise(
    solution=lambda a, b: np.clip(a - b, 0, 1),
    cases=[(0.9, 0.4), (0.8, 0.6), (0.7, 0.5), (0.3, 0.1), (0.4, 0.1)],
    mistakes={
        "Has sumado.": lambda a, b: np.clip(a + b, 0, 1),
        "Has restado al revés.": lambda a, b: np.clip(b - a, 0, 1),
    },
)


def test_results_clipped_alike_are_no_evidence_of_a_mistake():
    assert "Has sumado." not in CLIPPED.check(lambda a, b: np.clip(a / b, 0, 1)).messages
    assert CLIPPED.check(lambda a, b: min(a + b, 1)).messages[1:] == ("Has sumado.",)


def test_a_mistake_that_only_gives_clipped_results_is_offered_as_a_possibility():
    _, doubt, mistake = CLIPPED.check(lambda a, b: max(a - 1 / b, 0)).messages
    assert "puede ser otro" in doubt
    assert mistake == "Has restado al revés."


@pytest.mark.parametrize(
    "given", [..., None, lambda s, t: ..., lambda s, t: None, lambda s, t: ... / 2]
)
def test_unwritten_function_is_unattempted(given):
    assert SHARE.check(given).status == "sin intentar"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (0.5, "sin paréntesis"),
        (lambda s: 0, "recibe 2"),
        (lambda s, t: 100 * np.mean(s >= t), "porcentaje"),
        (lambda s, t: np.mean(s >= t) if len(s) else None, "`return`"),
        (lambda s, t: sum(x >= t for x in s.tolist()) / len(s), "dividido entre cero"),
        (lambda s, t: (s >= t) and (s < 1), "`&`"),
        (lambda s, t: s[10], "en la línea `(lambda s, t: s[10]"),
        (lambda s, t: print(end=""), "`print` solo"),
        (lambda s, t: t ^ 2, "`**`"),
        (lambda s, t: s ^ 2, "`**`"),
        (max, "tu función falla"),
    ],
)
def test_function_slips_are_explained(given, words):
    feedback = SHARE.check(given)
    assert feedback.status == "todavía no"
    assert words in repr(feedback)


def test_mutating_the_input_is_reported_and_leaves_the_cases_intact():
    def sorting(scores, threshold):
        scores.sort()
        return share_above(scores, threshold)

    assert "modifica los datos" in repr(SHARE.check(sorting))
    assert SHARE.cases[0][0].tolist() == [0.9, 0.1, 0.3]


def test_each_call_gets_the_same_random_generator():
    exercise = FunctionExercise(
        solution=lambda rng: rng.random(3), cases=lambda: [(np.random.default_rng(0),)]
    )
    assert exercise.check(lambda rng: [rng.random() for _ in range(3)]).correct


@pytest.mark.parametrize("number", ["99.1", "1.99", "dos", "", None])
def test_unknown_exercise_says_so(number):
    assert check(number, 1).status == "no existe"


def test_student_text_stays_text_in_html():
    html = ValueExercise(answer="a").check("<img src=x>")._repr_html_()
    assert "<img" not in html
    assert "&lt;img src=x&gt;" in html


def test_plain_text_is_the_headline_and_the_messages():
    assert repr(Feedback("correcto", ("Bien.",), "2.1")) == "Ejercicio 2.1: correcto.\nBien."
