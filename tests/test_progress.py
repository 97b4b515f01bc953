"""Una espera larga muestra su avance, y una corta, nada."""

import pytest

import course_lib as cl

Y, A, B = [1, 1, 0, 0], [0.9, 0.6, 0.7, 0.1], [0.5, 0.8, 0.2, 0.6]


@pytest.mark.parametrize(
    ("call", "title"),
    [
        (lambda: cl.confusion_matrix(Y, Y), "Leyendo las clases"),
        (lambda: cl.compare_auc(Y, A, B), "Modelos"),
    ],
)
def test_long_columns_show_their_progress(capsys, monkeypatch, call, title):
    monkeypatch.setattr("course_lib.progress._DELAY", 0)
    call()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("course_lib.progress._MANY_ROWS", len(Y))
    call()
    assert title in capsys.readouterr().err


def test_a_sweep_read_one_by_one_shows_its_progress(capsys, monkeypatch):
    monkeypatch.setattr("course_lib.progress._DELAY", 0)
    sweep = cl.threshold_sweep([0, 1] * 600, range(1200))
    sweep.curve(lambda cm: min(cl.recall(cm), cl.specificity(cm)))
    assert "Umbrales" in capsys.readouterr().err
