"""Los apéndices escritos a mano: sus llamadas funcionan y sus cuentas y enlaces cuadran."""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

import course_lib as cl
from course_lib.methods import METHODS

APPENDICES = Path(__file__).parents[2] / "book" / "apendices"


def read(name):
    return (APPENDICES / f"{name}.md").read_text(encoding="utf-8")


def run(source, names):
    """Ejecuta el código y devuelve el valor de su última expresión."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "formulas.md", "exec"), names)
    return eval(ast.unparse(last), names)


def test_every_printed_call_runs_and_the_libraries_agree():
    setup, *blocks = re.findall(r"```python\n(.*?)```", read("formulas"), flags=re.S)
    names, compared = {}, 0
    exec(setup, names)
    for block in blocks:
        ours, *others = (run(part, names) for part in re.split(r"# (?:scikit-learn|SciPy)", block))
        assert np.isfinite(ours).all(), block
        for theirs in others:
            np.testing.assert_allclose(ours, theirs, err_msg=block)
            compared += 1
    assert compared >= 20

    calls = re.findall(r"`(cl\.\w+\(.*?\))`", read("elegir_metrica"))
    assert calls
    for call in calls:
        assert run(call, names) is not None, call


def test_the_teaching_plans_add_up():
    plans = re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", read("guia_docente"), flags=re.M)
    totals = [sum(map(int, re.findall(r"^\| (\d+) \|", body, flags=re.M))) for _, body in plans]
    classes = [90] * len(list(APPENDICES.parent.glob("[0-9][0-9]_*.ipynb")))
    assert [total for total in totals if total] == [4 * 60, 4 * 180, 12 * 60, 24 * 60, *classes]


def test_the_plans_name_only_exercises_that_exist():
    chapters = "".join(p.read_text(encoding="utf-8") for p in APPENDICES.parent.glob("*.ipynb"))
    rows = " ".join(re.findall(r"[Ee]jercicios? \d.*", read("guia_docente")))
    existing = set(re.findall(r"### Ejercicio (\d+\.\d+)", chapters))
    assert set(re.findall(r"\d+\.\d+", rows)) - existing == set()
    assert rows


@pytest.mark.parametrize(
    "name", ["formulas", "elegir_metrica", "glosario", "bibliografia", "guia_docente"]
)
def test_links_lead_to_files(name):
    targets = re.findall(r"\]\(([^)#]+)", read(name))
    assert targets
    assert [target for target in targets if not (APPENDICES / target).exists()] == []


def test_the_works_that_results_cite_are_in_the_bibliography():
    def plain(text):
        return re.sub(r"\W", "", text).lower()

    cited = {entry for name in METHODS for entry in cl.Interval(0.9, 0.8, 1, name).bibliography}
    assert [entry for entry in cited if plain(entry) not in plain(read("bibliografia"))] == []
