"""`make refresh` y nbval, con núcleos de verdad."""

import base64
import copy
import io
import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from book._tools import conventions, notebooks
from book._tools.refresh import main
from tests.book.samples import code, save

HEATMAP = """import matplotlib.pyplot as plt
_, ax = plt.subplots(figsize=(2, 2))
ax.imshow([[1, 0], [0, 1]], cmap="Blues")
ax.text(0, 0, "13", color="white")
ax.plot([0.8], [0.1], "o")
plt.show()"""


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    path = save(
        tmp_path_factory.mktemp("año uno") / "01_muestra.ipynb",
        code('print("exactitud", flush=True)\nprint(0.89)'),
        code(HEATMAP, tags=["hide-input"]),
        code("from tqdm import tqdm\nsum(tqdm(range(4)))"),
    )
    notebook = notebooks.read(path)
    notebook.metadata.language_info.version = "3.11.0"
    notebook.cells[1].metadata = {"tags": ["hide-input"], "execution": {"inicio": "10:00"}}
    notebooks.write(notebook, path)
    assert main([str(path)]) == 0
    return notebooks.read(path)


def render_elsewhere(cell):
    """Cambia todos los píxeles de la figura guardada, como lo haría otro redondeo."""
    data = cell.outputs[0].data
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
    buffer = io.BytesIO()
    image.point(lambda level: abs(level - 3)).save(buffer, format="png")
    data["image/png"] = base64.b64encode(buffer.getvalue()).decode()


def test_outputs_are_stored_without_noise(refreshed):
    text, figure, total = refreshed.cells
    assert [output.text for output in text.outputs] == ["exactitud\n0.89\n"]
    assert figure.metadata == {"tags": ["hide-input"], "jupyter": {"source_hidden": True}}
    assert [output.data["text/plain"] for output in total.outputs] == ["6"]
    assert list(conventions.output_problems(refreshed)) == []


def test_nothing_changes_when_only_the_rendering_does(refreshed, tmp_path, capsys):
    notebook, path = copy.deepcopy(refreshed), tmp_path / "01_muestra.ipynb"
    render_elsewhere(notebook.cells[1])
    notebooks.write(notebook, path)
    before = path.read_bytes()
    assert main([str(path)]) == 0
    assert path.read_bytes() == before
    assert re.search(r"sin cambios\. Total: .* La más lenta, la celda \d", capsys.readouterr().out)


def test_a_changed_figure_is_stored(refreshed, tmp_path):
    notebook, path = copy.deepcopy(refreshed), tmp_path / "01_muestra.ipynb"
    notebook.cells[1].source = HEATMAP.replace('"13"', '"18"')
    notebooks.write(notebook, path)
    assert main([str(path)]) == 0
    assert notebooks.read(path).cells[1].outputs != refreshed.cells[1].outputs


def test_an_error_names_its_cell_and_leaves_the_file(tmp_path, capsys):
    path = save(tmp_path / "01_roto.ipynb", code("1"), code("1 / 0", tags=["raises-exception"]))
    before = path.read_bytes()
    assert main([str(path)]) == 1
    assert path.read_bytes() == before
    error = capsys.readouterr().err
    assert "01_roto.ipynb: falla la celda 1 («1 / 0»)" in error
    assert "ZeroDivisionError" in error


def test_a_save_made_while_it_runs_is_kept(tmp_path, capsys):
    edited = save(tmp_path / "editado.ipynb", code("'lo nuevo'"))
    saving = "import shutil\nshutil.copy('editado.ipynb', '01_abierto.ipynb')"
    path = save(tmp_path / "01_abierto.ipynb", code(saving))
    assert main([str(path)]) == 1
    assert path.read_bytes() == edited.read_bytes()
    assert "ha cambiado mientras se ejecutaba" in capsys.readouterr().err


def test_a_damaged_notebook_is_explained(tmp_path, capsys):
    (tmp_path / "01_roto.ipynb").write_text("<<<<<<< HEAD")
    assert main([str(tmp_path / "01_roto.ipynb")]) == 1
    assert "no es JSON válido" in capsys.readouterr().err


def test_a_missing_notebook_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["no_existe.ipynb"])
    assert "no hay ningún cuaderno en «no_existe.ipynb»" in capsys.readouterr().err


def test_nbval_fails_on_changes_of_content_and_only_on_them(refreshed, tmp_path):
    text, figure, total = refreshed.cells

    def variant(cell, old="", new=""):
        return code(cell.source.replace(old, new), *copy.deepcopy(cell.outputs))

    elsewhere = variant(figure)
    render_elsewhere(elsewhere)
    cases = [
        (variant(text), "PASSED"),
        (variant(figure), "PASSED"),
        (variant(total), "PASSED"),
        (elsewhere, "PASSED"),
        (variant(text, "0.89", "0.88"), "FAILED"),
        (variant(figure, '"13"', '"18"'), "FAILED"),
        (variant(figure, "[0.8]", "[0.85]"), "FAILED"),
    ]
    path = save(tmp_path / "01_casos.ipynb", *(cell for cell, _ in cases))
    options = ["-v", "-p", "book.conftest", "--nbval", "--nbval-current-env"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", *options, path.name],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(notebooks.ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    ).stdout
    assert re.findall(r"Cell \d+ (PASSED|FAILED)", report) == [verdict for _, verdict in cases]
    assert report.count("La figura no es la guardada") >= 2
    assert (tmp_path / "_build/figuras/01_casos/5_nueva.png").exists()
