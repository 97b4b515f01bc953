"""Un cuestionario mal editado dice dónde está el fallo y cómo arreglarlo."""

from collections import Counter

import pytest

from course_lib.teaching import quiz
from course_lib.teaching.widgets.quizzes import Quiz, read_questions

QUESTION = """[[pregunta]]
texto = "¿Es `a < b` **cierto**?"
[[pregunta.opcion]]
texto = "Sí"
correcta = true
explicacion = "Porque sí."
[[pregunta.opcion]]
texto = "No"
explicacion = "Porque no."
[[pregunta.opcion]]
texto = "<i>Depende</i>"
explicacion = "No depende."
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "quiz.toml"
        path.write_text(text, encoding)
        return read_questions(path)

    return read


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Sí"', '"Sí', "quiz.toml, línea 4, columna 12: no es TOML válido"),
        ("= true", "= True", "línea 5"),
        ("= true", '= "sí"', "pregunta 1, opción 1: «correcta» debe ser true o false"),
        ("correcta = true", "", "«correcta = true», y hay 0"),
        ('"No"', '"No"\ncorrecta = true', "«correcta = true», y hay 2"),
        ("correcta", "correcto", "sobra la clave «correcto»"),
        ('explicacion = "Porque no."', "", "opción 2: falta «explicacion»"),
        ('"No"', "0.5", "opción 2: falta «texto», o no es un texto"),
        ('"No"', '"Sí"', "el mismo texto"),
        ('[[pregunta.opcion]]\ntexto = "No"\nexplicacion = "Porque no."', "", "y tiene 2"),
        ("[[pregunta]]", "[pregunta]", "corchetes dobles"),
        (QUESTION, "", "faltan los bloques"),
    ],
)
def test_bad_edits_are_located(read, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(QUESTION.replace(old, new))


def test_encodings(read):
    assert read(QUESTION, "utf-8-sig") == read(QUESTION)
    with pytest.raises(ValueError, match="UTF-8"):
        read(QUESTION, "cp1252")


@pytest.mark.parametrize("chapter", [99, "2", None])
def test_unknown_chapter(chapter):
    with pytest.raises(ValueError, match="No hay cuestionario"):
        quiz(chapter)


def test_right_answers_written_first_end_up_everywhere(read):
    questions = read("".join(QUESTION.replace("¿Es", f"¿{i} es") for i in range(30)))
    assert all(8 <= Counter(q.letter for q in questions)[letter] <= 12 for letter in "abc")


def test_text_is_escaped_and_the_plain_form_has_no_answers(read):
    shown = Quiz(read(QUESTION))
    assert "<code>a &lt; b</code> <strong>cierto</strong>" in shown._repr_html_()
    assert "&lt;i&gt;Depende" in shown._repr_html_()
    assert "Porque" not in repr(shown)
