"""El banco, corregido con la regla de Moodle: gana la primera respuesta que encaja."""

from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree

import pytest

from course_lib.teaching.exams import exam_files, templates, variants_of
from course_lib.teaching.exams.moodle import right_answers
from course_lib.teaching.exams.question import Question
from course_lib.teaching.widgets.quizzes import load_questions
from course_lib.teaching.widgets.templates import inline

VARIANTS = 12


def bank(**options):
    text, *_ = exam_files(Path("banco.XML"), **{"variants": 1, "seed": 1} | options).values()
    return ElementTree.fromstring(text)


def grade(node, typed):
    for answer in node.findall("answer"):
        if fnmatchcase(typed, answer.findtext("text")):
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, None


def test_every_question_is_graded_alike_with_either_separator():
    quiz = bank(variants=VARIANTS)
    kinds = ["category", *["shortanswer"] * VARIANTS] * len(templates())
    assert [node.get("type") for node in quiz] == kinds
    nodes = iter(quiz)
    for template in templates():
        assert next(nodes).findtext("category/text").split("/")[-1] == template.title
        for q in variants_of(template, VARIANTS, seed=1):
            node = next(nodes)
            assert q.text in node.findtext("questiontext[@format='html']/text")
            assert q.solution in node.findtext("generalfeedback/text")
            assert node.findtext("answer/text").rstrip("*") == q.written(q.answer)
            right = [q.written(q.answer), f"{q.answer:.6f}" if q.digits else f"{q.answer}.0"]
            wrong = [
                q.written(q.answer + side * max(2 * q.tolerance, 10**-q.digits)) for side in (-1, 1)
            ]
            wrong += [q.written(10 * q.answer), q.written(-q.answer)]
            for separator in ".,":
                for typed, points in [*((t, 100) for t in right), *((t, 0) for t in wrong)]:
                    assert grade(node, typed.replace(".", separator))[0] == points, (q, typed)
                for feedback, value in q.mistakes.items():
                    assert grade(node, q.written(value).replace(".", separator)) == (0, feedback)


@pytest.mark.parametrize(
    ("answer", "options", "right", "wrong"),
    [
        (0.7083, {}, "0,708|.708|,708|0.70833|0,71|0.706|0.710", "0.7|708|70.8|0.705|0.711|10.708"),
        (-0.0204, {}, "-0.020|-0,02|-.02", "0.020|-0.2"),
        (2.001, {}, "2|2,0|2.00|1,999", "20|2.1|.001"),
        (1029, {"digits": 0, "tolerance": 1}, "1029|1.029|1,029|1 029|1030", "1031|10290|102"),
        (87, {"digits": 0, "tolerance": 0.1}, "87|87,0", "88|870|87.5"),
    ],
)
def test_numbers_as_people_type_them(answer, options, right, wrong):
    patterns = right_answers(Question("", answer, "", {}, **options))
    typed = f"{right}|{wrong}".split("|")
    assert [t for t in typed if any(fnmatchcase(t, p) for p in patterns)] == right.split("|")


def test_concepts_add_each_quiz_question_with_its_feedback():
    assert bank(chapters=[3]).find("question[@type='multichoice']") is None
    quiz = bank(chapters=[3, 12], concepts=True)
    nodes = quiz.findall("question[@type='multichoice']")
    for node, question in zip(nodes, [*load_questions(3), *load_questions(12)], strict=True):
        assert node.findtext("questiontext/text") == inline(question.text)
        assert node.findtext("shuffleanswers") == node.findtext("single") == "true"
        assert [
            (a.findtext("text"), a.get("fraction") == "100", a.findtext("feedback/text"))
            for a in node.findall("answer")
        ] == [(inline(o.text), o.correct, inline(o.explanation)) for o in question.options]
