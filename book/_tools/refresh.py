"""Ejecuta los cuadernos de arriba abajo y guarda sus salidas. Si nada cambia, no los toca."""

import argparse
import copy
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil  # type: ignore[import-untyped]
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from book._tools import conventions, figures, notebooks

VOLATILE_METADATA = ("execution", "collapsed", "scrolled", "trusted", "editable", "jupyter")
CELL_TIMEOUT = 600


@dataclass(frozen=True)
class Timing:
    """Lo que tarda una celda: segundos de reloj y de CPU."""

    cell: str
    wall: float
    cpu: float


def refresh(path: Path) -> str:
    """Actualiza un cuaderno y devuelve una línea con el resultado y los tiempos."""
    original, stored = path.read_bytes(), notebooks.read(path)
    notebook = copy.deepcopy(stored)
    timings = execute(notebook, path.parent)
    notebook.metadata = nbformat.from_dict(notebooks.METADATA)  # type: ignore[no-untyped-call]
    for cell, stored_cell in zip(notebook.cells, stored.cells, strict=True):
        _settle_metadata(cell)
        if cell.cell_type == "code":
            cell.outputs = _merge_streams(cell.outputs)
            _keep_same_figures(cell, stored_cell)
    changed = notebook != stored
    if changed:
        notebooks.write(notebook, path, replacing=original)
    return f"{path.name}: {'actualizado' if changed else 'sin cambios'}{_summary(timings)}"


def execute(notebook: NotebookNode, folder: Path) -> list[Timing]:
    """Ejecuta cada celda en un núcleo nuevo de este mismo intérprete."""
    # Sin carpetas de núcleos solo queda el nativo, aunque el usuario tenga otro llamado «python3».
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), transport_encryption="auto"
    )
    client = NotebookClient(notebook, km=manager, timeout=CELL_TIMEOUT, force_raise_errors=True)
    client.reset_execution_trackers()
    environment = os.environ | notebooks.KERNEL_ENVIRONMENT
    with client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True):
        kernel = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
        return [_run_cell(client, kernel, cell) for cell in notebooks.code_cells(notebook)]


def _run_cell(client: NotebookClient, kernel: psutil.Process, cell: NotebookNode) -> Timing:
    place = notebooks.describe(client.nb, cell)
    wall, cpu = time.perf_counter(), _cpu_seconds(kernel)
    try:
        client.execute_cell(cell, client.nb.cells.index(cell), client.code_cells_executed + 1)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise notebooks.NotebookError(
            f"falla la {place}; el cuaderno queda como estaba.\n{error}"
        ) from error
    return Timing(place, time.perf_counter() - wall, _cpu_seconds(kernel) - cpu)


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def _settle_metadata(cell: NotebookNode) -> None:
    for key in VOLATILE_METADATA:
        cell.metadata.pop(key, None)
    if notebooks.tags(cell) & notebooks.HIDING_TAGS:
        cell.metadata["jupyter"] = {"source_hidden": True}


def _merge_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Une los trozos seguidos de un mismo flujo: dónde se cortan depende del reloj."""
    merged: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream" and merged and merged[-1].get("name") == output.name:
            merged[-1].text += output.text
        else:
            merged.append(output)
    return merged


def _keep_same_figures(cell: NotebookNode, stored_cell: NotebookNode) -> None:
    stored_figures = figures.figure_outputs(stored_cell.outputs)
    for new, stored in zip(figures.figure_outputs(cell.outputs), stored_figures, strict=False):
        if figures.difference(figures.png(stored), figures.png(new)) is None:
            new.data["image/png"], new.metadata = stored.data["image/png"], stored.metadata


def _summary(timings: list[Timing]) -> str:
    if not timings:
        return "."
    slowest = max(timings, key=lambda timing: timing.cpu)
    wall, cpu = sum(t.wall for t in timings), sum(t.cpu for t in timings)
    return (
        f". Total: {wall:.1f} s ({cpu:.1f} s de CPU). "
        f"La más lenta, la {slowest.cell}: {slowest.wall:.1f} s ({slowest.cpu:.1f} s de CPU)."
    )


def main(arguments: list[str] | None = None) -> int:
    """Actualiza los cuadernos pedidos, o todos. Devuelve 1 si alguno falla."""
    parser = argparse.ArgumentParser(prog="python -m book._tools.refresh", description=__doc__)
    status = 0
    for path in notebooks.parse_paths(parser, arguments):
        try:
            print(refresh(path), flush=True)
        except notebooks.NotebookError as error:
            print(f"{path.name}: {error}", file=sys.stderr)
            status = 1
        else:
            for problem in conventions.problems(notebooks.read(path)):  # `make test` lo rechazaría
                print(f"  Aviso: {problem}")
    return status


if __name__ == "__main__":
    sys.exit(main())
