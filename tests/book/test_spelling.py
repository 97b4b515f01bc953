"""La ortografía del libro, y que el corrector mira donde debe."""

import pytest

from book._tools import notebooks, spelling
from tests.book.samples import code, markdown, save, shown
from tests.conftest import unavailable


def misspellings(paths):
    try:
        return [f"{place}: {word}" for place, word in spelling.misspellings(paths)]
    except spelling.HunspellMissingError as error:
        unavailable(str(error))


def test_the_book_and_the_docs_are_well_spelled():
    found = misspellings(spelling.default_paths())
    assert not found, "Corrígelas, o añádelas a book/_tools/palabras.txt:\n" + "\n".join(found)


def test_prose_is_checked_and_code_and_mathematics_are_not(tmp_path):
    page = tmp_path / "página.md"
    page.write_text(
        "# Una precision\n\nCon `codgo`, *precision*, $\\frac{ab}{cd}$ "
        "y [un enlaze](ruta_rra.md), señal.\n\n"
        "$$\n\\mathrm{xyzw}\n$$\n\n```python\nvarible = 1\n```\n\n| Tavla |\n| --- |\n",
        encoding="utf-8",
    )
    assert misspellings([page]) == [
        "página.md, línea 1: precision",
        "página.md, línea 3: enlaze",
        "página.md, línea 13: Tavla",
    ]


def test_notebooks_are_checked_in_cells_outputs_alt_text_and_solutions(tmp_path):
    figure = code("plt.show()")
    figure.metadata["mystnb"] = {"image": {"alt": "Una curba"}}
    path = save(
        tmp_path / "01_a.ipynb",
        markdown("<details><summary>Pizta</summary>\n\nEl bootstrap.\n\n</details>"),
        code("varible", shown("text/markdown", "La **sensivilidad** es 0.8.")),
        figure,
        code("# Solución\n# Se dibide.\nvarible = 1", tags=["solution"]),
    )
    assert misspellings([path]) == [
        f"01_a.ipynb, celda {index}: {word}"
        for index, word in enumerate(["Pizta", "sensivilidad", "curba", "dibide"])
    ]


def test_quizzes_are_checked(tmp_path):
    checked = [path for path in spelling.default_paths() if path.name == "quiz.toml"]
    assert len(checked) == len(notebooks.in_folder())
    quiz = tmp_path / "ch01" / "quiz.toml"
    quiz.parent.mkdir()
    quiz.write_text(
        '[[pregunta]]\ntexto = "¿Cuál?"\n[[pregunta.opcion]]\ntexto = "`f1x`"\nexplicacion = "Asi"',
        encoding="utf-8",
    )
    assert misspellings([quiz]) == ["ch01/quiz.toml, pregunta 1: Asi"]


def test_without_hunspell_the_remedy_is_given(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "a.md").write_text("Hola")
    with pytest.raises(SystemExit):
        spelling.main([str(tmp_path / "a.md")])
    assert "apt install hunspell hunspell-es" in capsys.readouterr().err
