"""Un programa escrito con la documentación de la versión 0.1.0 sigue funcionando.

Sus cuadernos enteros tardan más, y se piden con ``make released``.
"""

import ast
import doctest
import inspect
import os
import pickle
import pkgutil
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot as plt

import course_lib as cl
from book._tools import notebooks
from course_lib.cli import main
from course_lib.teaching import check
from course_lib.teaching.checker import FunctionExercise, load_exercises
from tests import released
from tests.released import promises

POSITIONAL = inspect.Parameter.POSITIONAL_OR_KEYWORD
VARIABLE = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("publicada")
    if not released.extract(folder):
        pytest.skip(released.MISSING)
    return folder


@pytest.fixture(scope="module")
def promised(release):
    """Lo que ofrecía, según su propio código."""
    path, environment = release / "promesas", os.environ | {"PYTHONPATH": str(release)}
    subprocess.run([sys.executable, promises.__file__, path], env=environment, check=True)
    found = pickle.loads(path.read_bytes())
    assert found["version"] is None  # el paquete de hoy sí la dice
    return found


@pytest.fixture
def page(release, monkeypatch):
    """Una función que da el texto de una de sus páginas. Los ejemplos corren en su carpeta."""
    monkeypatch.chdir(release)
    return lambda name: (release / name).read_text("utf-8")


def test_every_entry_of_the_reference_takes_the_same_calls(promised):
    assert len(promised["parameters"]) > 100
    for name, old in promised["parameters"].items():
        new = promises.parameters(pkgutil.resolve_name(name))
        if any(parameter.startswith("_") for parameter, _, _ in old):
            continue  # un resultado que solo construye el paquete
        by_position = [parameter for parameter, kind, _ in old if kind == POSITIONAL]
        for parameter, (heir, kind, _) in zip(by_position, new[: len(by_position)], strict=True):
            if kind in VARIABLE:
                break
            assert (heir, kind) == (parameter, POSITIONAL), name
        required, was_required = (
            {parameter: needed for parameter, kind, needed in each if kind not in VARIABLE}
            for each in (new, old)
        )
        assert was_required.keys() <= required.keys(), name
        assert [p for p in required if required[p] and not was_required.get(p)] == [], name


def test_results_keep_their_fields(promised):
    assert "low" in promised["fields"]["course_lib.Interval"]
    for name, fields in promised["fields"].items():
        result = pkgutil.resolve_name(name)
        offered = {*dir(result), *getattr(result, "__dataclass_fields__", ())}
        assert {field for field in fields if not field.startswith("_")} <= offered, name


def test_the_examples_of_the_reference_run(promised):
    names = {"cl": cl, "np": np}
    for module in (cl.datasets, cl.plots, cl.teaching, cl.teaching.explorers, cl):
        names |= {name: getattr(module, name) for name in module.__all__}
    examples = {name: lines for name, lines in promised["examples"].items() if lines}
    assert len(examples) > 50
    with plt.rc_context():
        for name, lines in examples.items():
            exec(compile("".join(lines), name, "exec"), dict(names))
            plt.close("all")


def test_whatever_the_notebooks_import_or_name_exists(release):
    used = set()
    for path in notebooks.in_folder(release / "book"):
        for cell in notebooks.code_cells(notebooks.read(path)):
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("course_lib"):
                    used |= {f"{node.module}.{alias.name}" for alias in node.names}
                elif re.fullmatch(r"cl(\.\w+)+", name := ast.unparse(node)):
                    used.add(f"course_lib{name[2:]}")
    assert {"course_lib.confusion.tally.count_pairs", "course_lib.plots.use_style"} <= used
    for name in used:
        pkgutil.resolve_name(name)


def test_exercises_keep_their_numbers_and_their_answers(promised):
    answers = dict(promised["answers"])
    # Esta clave era el punto medio de las dos respuestas válidas, una por biblioteca.
    midpoint, valid = answers.pop("7.3"), [0.12, 0.22]
    assert midpoint == pytest.approx(np.mean(valid))
    assert len(answers) > 50
    for number, answer in [*answers.items(), *(("7.3", value) for value in valid)]:
        if answer is None:
            assert isinstance(load_exercises(int(float(number)))[number], FunctionExercise), number
        else:
            assert check(number, answer).correct, number


def keys(data, path=""):
    if isinstance(data, list):
        return {key for item in data for key in keys(item, f"{path}[]")}
    if isinstance(data, dict):
        return {path}.union(*(keys(value, f"{path}/{key}") for key, value in data.items()))
    return {path}


def test_the_json_of_a_report_keeps_its_keys_and_its_measures(promised):
    old, new = promised["reports"], promises.reports()
    assert "/dos/metrics/roc_auc/low" in keys(old)
    assert keys(old) - keys(new) == set()
    for name, report in old.items():
        assert new[name]["confusion_matrix"] == report["confusion_matrix"]
        for metric, measured in report["metrics"].items():
            assert new[name]["metrics"][metric]["value"] == pytest.approx(measured["value"])


@pytest.mark.parametrize("name", ["README.md", "docs/velocidad.md"])
def test_the_sessions_print_the_same(page, name):
    session = doctest.DocTestParser().get_doctest(page(name), {}, name, name, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


@pytest.mark.parametrize(
    "name", ["docs/informe.md", "book/apendices/datos.md", "book/apendices/formulas.md"]
)
def test_the_examples_of_the_pages_run(page, name):
    blocks = re.findall(r"```python\n(.*?)```", page(name), flags=re.S)
    assert blocks
    exec(compile("\n".join(blocks), name, "exec"), {})


def test_the_commands_write_their_files(page, release):
    names = ["README.md", "docs/informe.md", "docs/examenes.md", "book/apendices/guia_docente.md"]
    lines = re.findall(r"^course-lib (.*)", "\n".join(map(page, names)), flags=re.M)
    commands = {tuple(shlex.split(line, comments=True)) for line in lines}
    assert len(commands) == 3
    for command in commands:
        (release / command[-1]).unlink(missing_ok=True)
        assert main(list(command)) == 0, command
        assert (release / command[-1]).stat().st_size > 1000
    assert (release / "examen_clave.html").exists()


def test_the_options_and_the_targets_are_still_there(page, capsys):
    option, target = re.compile(r"--[a-z][a-z-]+"), re.compile(r"^([a-z]+):.*##", flags=re.M)
    assert main(["informe", "--help"]) == 0
    documented = set(option.findall(page("docs/informe.md")))
    assert "--umbral" in documented
    assert documented <= set(option.findall(capsys.readouterr().out))
    targets = set(target.findall(page("Makefile")))
    assert "book" in targets
    assert targets <= set(target.findall((notebooks.ROOT / "Makefile").read_text("utf-8")))
