"""Los cuadernos de la versión 0.1.0, ejecutados con el paquete de hoy.

Se pide con ``make released``.
"""

import pytest

from book._tools import notebooks, refresh
from tests import released

# Lo que CHANGELOG.md manda cambiar: `corrected_t_test` ya solo tiene un método, y hay que pedirlo.
UPGRADE_STEPS = {
    "n_train=800, n_test=200)": 'n_train=800, n_test=200, method="nadeau-bengio")',
    '"por defecto": "conservative"': '"por defecto": "nadeau-bengio"',
}


@pytest.fixture(scope="session")
def chapters(tmp_path_factory):
    folder = tmp_path_factory.mktemp("publicada")
    assert released.extract(folder), released.MISSING
    return notebooks.in_folder(folder / "book")


def verdicts(notebook):
    """El veredicto de `check` sobre cada solución."""
    return [
        output.data["text/plain"].splitlines()[0]
        for cell in notebooks.code_cells(notebook)
        if "solution" in notebooks.tags(cell)
        for output in cell.outputs
        if output.get("data", {}).get("text/plain", "").startswith("Ejercicio ")
    ]


@pytest.mark.parametrize("number", range(1, 15))
def test_the_notebook_runs_and_its_solutions_are_accepted(chapters, number, tmp_path):
    notebook = notebooks.read(chapters[number - 1])
    accepted = verdicts(notebook)
    for cell in notebooks.code_cells(notebook):
        for before, after in UPGRADE_STEPS.items():
            cell.source = cell.source.replace(before, after)
    refresh.execute(notebook, tmp_path)
    assert len(accepted) >= 4
    assert verdicts(notebook) == accepted
