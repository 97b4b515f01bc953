"""Cada convención incumplida se detecta, y lo inocente pasa."""

import numpy as np
import pandas as pd
import pytest
from nbformat import v4
from sklearn.naive_bayes import GaussianNB
from tqdm import tqdm

from book._tools.conventions import form_problems, output_problems, problems
from tests.book.samples import chapter, code, markdown, notebook, printed, shown

SOLUTION = "# Solución\nprint(42)"
HIDDEN = {"tags": ["solution", "hide-cell"], "slide_type": "skip"}
RESULT = printed("42")
LONG = pd.DataFrame(np.ones((100, 2)))
TRUNCATED = "una tabla truncada"


def test_a_proper_chapter_passes():
    assert list(problems(chapter())) == []


@pytest.mark.parametrize(
    ("where", "cells", "expected"),
    [
        (slice(0, 1), [markdown("# 1. Contar")], "sin número"),
        (slice(1, 1), [markdown("# Otro título")], "único título"),
        (slice(1, 2), [markdown("## Resumen\n\n## Ejercicios")], "últimas secciones"),
        (slice(19, 20), [], "cuestionario"),
        (slice(14, 18), [], "hay 3 ejercicios"),
        (slice(3, 4), [], "1.1 necesita una celda «exercise»"),
        (slice(4, 5), [], "1.1 no tiene pista"),
        (slice(5, 6), [], "1.1 necesita una celda «solution»"),
        (
            slice(5, 6),
            [code(SOLUTION, RESULT, tags=["solution"], slide_type="skip")],
            "es una solución",
        ),
        (slice(5, 6), [code(SOLUTION, RESULT, tags=["solution", "hide-cell"])], "es una solución"),
        (slice(5, 5), [code(SOLUTION, tags=["hide-cell"], slide_type="skip")], "es una solución"),
        (slice(5, 6), [code(SOLUTION, **HIDDEN)], "que muestre su resultado"),
        (slice(5, 6), [code(f'{SOLUTION}\ncheck("1.1", 42)', RESULT, **HIDDEN)], "llama a check"),
        (slice(20, 20), [code("x = 1  # Es la primera de todas.", slide_type="slide")], "ni frase"),
        (slice(20, 20), [markdown("| Una tabla que no lo dice. |\n| --- |", "slide")], "ni frase"),
        (slice(20, 20), [markdown("$$\nab + cd = ef.\n$$", "subslide")], "ni frase"),
        (
            slice(20, 20),
            [code("x = 1", slide_type="subslide"), markdown("Esto no se proyecta.", "notes")],
            "ni frase",
        ),
        (
            slice(20, 20),
            [markdown("### Antes", "slide"), code("import course_lib as cl\ncl.plots.use_style()")],
            "importaciones",
        ),
        (slice(1, 1), [markdown("Texto", slide_type=None)], "tipo de diapositiva"),
        (slice(1, 1), [markdown("```{note}\nOjo\n```")], "MyST"),
        (slice(1, 1), [markdown("Vale {eval}`x`.")], "MyST"),
        (slice(1, 1), [code("plt.show()", shown("image/png", ""))], "texto alternativo"),
    ],
)
def test_a_broken_convention_is_named(where, cells, expected):
    sample = chapter()
    sample.cells[where] = cells
    [problem] = form_problems(sample)
    assert expected in problem


@pytest.mark.parametrize(
    "cell",
    [
        markdown("Así se cuentan los aciertos:"),
        code("Markdown(frase)", shown("text/markdown", "Acierta 8 de 10.")),
        code("explorers.f_beta()"),
    ],
)
def test_a_sentence_anywhere_on_the_slide_is_enough(cell):
    sample = chapter()
    sample.cells += [code("x = 1", slide_type="subslide"), markdown("Notas", "notes"), cell]
    assert list(form_problems(sample)) == []


def test_a_solution_left_open_in_jupyterlab_is_found():
    sample = chapter()
    del sample.cells[5].metadata["jupyter"]
    [problem] = form_problems(sample)
    assert "no en JupyterLab" in problem


def test_a_comment_in_shown_code_is_not_a_title():
    sample = chapter()
    sample.cells.insert(1, markdown("```python\n# un comentario\n```"))
    assert list(form_problems(sample)) == []


@pytest.mark.parametrize(
    ("output", "defect"),
    [
        (v4.new_output("error", ename="ValueError", evalue="no", traceback=[]), "un error"),
        (printed("cuidado", "stderr"), "un aviso"),
        (printed("ConvergenceWarning: no converge"), "un aviso"),
        (printed(tqdm.format_meter(3, 10, 1.0)), "una barra de progreso"),
        (printed("leído /home/ana/datos.csv"), "una ruta local"),
        (printed(r"leído C:\Users\ana\datos.csv"), "una ruta local"),
        (shown("text/plain", repr(object())), "una dirección de memoria"),
        (shown("text/html", LONG._repr_html_()), TRUNCATED),
        (shown("text/html", LONG.T._repr_html_()), TRUNCATED),
        (printed(str(LONG)), TRUNCATED),
        (printed(str(LONG[0])), TRUNCATED),
        (printed(str(np.arange(2000))), TRUNCATED),
        (printed(repr(np.ones((2000, 2)))), TRUNCATED),
        (shown("text/html", GaussianNB()._repr_html_()), "el diagrama HTML de un estimador"),
    ],
)
def test_an_unwanted_output_is_named(output, defect):
    assert list(output_problems(notebook(code("x", output)))) == [
        f"la celda 0 («x») guarda {defect}"
    ]


@pytest.mark.parametrize(
    "output",
    [
        shown("text/html", LONG.head()._repr_html_()),
        printed("Sustituye los ... por tu respuesta: 12/15 = 80%"),
        printed("https://example.org/home/datos"),
    ],
)
def test_an_innocent_output_passes(output):
    assert list(output_problems(notebook(code("x", output)))) == []


@pytest.mark.parametrize("counts", [(1, None), (2, 1), (1, 3), (5, 6)])
def test_cells_not_run_from_top_to_bottom_are_found(counts):
    sample = notebook(code("a"), code("b"))
    for cell, count in zip(sample.cells, counts, strict=True):
        cell.execution_count = count
    [problem] = output_problems(sample)
    assert "no se ha ejecutado en su turno" in problem


@pytest.mark.parametrize(
    "cell",
    [
        code("# NBVAL_IGNORE_OUTPUT"),
        code("x", tags=["nbval-skip"]),
        code("x", tags=["raises-exception"]),
    ],
)
def test_no_cell_may_escape_nbval(cell):
    [problem] = output_problems(notebook(cell))
    assert "se salta la comprobación" in problem


def test_a_stored_version_is_found():
    sample = notebook()
    sample.metadata.language_info.version = "3.11.7"
    [problem] = output_problems(sample)
    assert "metadatos" in problem
