"""Comprueba las soluciones, y que cada diapositiva repite su salida en cualquier orden.

No hace falta probarlos todos: una celda repite su salida mientras no cambie nada de lo que lee, y
basta ejecutar el cuaderno una vez para saber qué nombres tienen dos significados. Lo que no se ve
en los nombres se prueba de verdad: todas las celdas de la última a la primera, que delata el estado
global, y cada celda que modifica un objeto seguida de las que lo leen.
"""

import argparse
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nbformat import NotebookNode

from book._tools import conventions, notebooks
from book._tools.tracing import Run, Shell

_EXERCISE_TAGS = {"exercise", "solution"}
# Lo que casi todos los cuadernos importan, y tarda más que muchos de ellos.
_SHARED_IMPORTS = [
    "book._tools.conventions",
    "book._tools.tracing",
    "matplotlib.pyplot",
    "pandas",
    "sklearn.ensemble",
]


def problems(path: Path) -> list[str]:
    """Los fallos de un cuaderno. Lo ejecuta en este proceso, que no sirve después para otro."""
    os.chdir(path.parent)
    try:
        return list(_Review(notebooks.read(path)).problems())
    except notebooks.NotebookError as error:
        return [str(error)]


class _Review:
    """Las celdas se identifican por su posición en el cuaderno."""

    def __init__(self, notebook: NotebookNode) -> None:
        self.notebook, self.shell = notebook, Shell()
        self.first: dict[int, Run] = {}
        #: Las celdas de las diapositivas y aquellas de las que dependen, mientras no fallen.
        self.watched: set[int] = set()

    def problems(self) -> Iterator[str]:
        yield from self._run_all()
        for index in reversed(self.first):
            if index in self.watched or notebooks.on_slide(self.notebook.cells[index]):
                self.watched |= {index, *(self._origin(index, n) for n in self.first[index].read)}
        self.watched &= set(self.first)
        yield from self._reused_names()
        for index in reversed(self.first):
            yield from self._repeat(index)
        yield from self._after_each_mutation()

    def _run_all(self) -> Iterator[str]:
        call = None
        for index, cell in enumerate(self.notebook.cells):
            if cell.cell_type != "code":
                continue
            run = self.first[index] = self.shell.run(cell.source)
            if run.error:
                raise notebooks.NotebookError(f"falla la {self._name(index)}: {run.error}")
            if "exercise" in notebooks.tags(cell):
                call = conventions.check_call(cell)
            if "solution" in notebooks.tags(cell) and call:
                verdict = self.shell.evaluate(call)
                if not verdict.correct:
                    said = " ".join(repr(verdict).splitlines())
                    yield f"tras la solución de la celda {index}, {call} responde «{said}»"

    def _reused_names(self) -> Iterator[str]:
        faulty = set()
        for name in sorted({name for index in self.watched for name in self.first[index].read}):
            writers = [index for index, run in self.first.items() if name in run.assigned]
            readers = sorted(index for index in self.watched if name in self.first[index].read)
            for reader in readers:
                origin = self._origin(reader, name)
                value = self.first[origin].assigned[name] if origin in self.first else None
                guilty = [index for index in writers if self.first[index].assigned[name] != value]
                if origin in self.first and self._is_exercise(origin):
                    yield f"la {self._name(reader)} necesita «{name}», que sale de un ejercicio"
                elif guilty:
                    yield (
                        f"la {self._name(reader)} lee «{name}», y {self._names(guilty)} le da otro "
                        "valor: usa un nombre para cada cosa"
                    )
                else:
                    continue
                faulty.add(reader)
        for index in faulty:
            self._discard(index)

    def _after_each_mutation(self) -> Iterator[str]:
        mutated = {name for run in self.first.values() for name in run.mutated}
        for writer, run in self.first.items():
            left = {n: v for n, v in (run.assigned | run.mutated).items() if n in mutated}
            readers = [
                index
                for index in sorted(self.watched, reverse=True)
                if any(
                    left.get(name, seen) != seen for name, seen in self.first[index].read.items()
                )
            ]
            if readers:
                self.shell.run(self.notebook.cells[writer].source)
            for reader in readers:
                yield from self._repeat(reader)

    def _repeat(self, index: int, causes: frozenset[str] = frozenset()) -> Iterator[str]:
        """Repite una celda y, si deja otros valores, también las que los leen."""
        if index not in self.watched:
            return
        first, again = self.first[index], self.shell.run(self.notebook.cells[index].source)
        causes |= {name for name, seen in first.read.items() if again.read.get(name, seen) != seen}
        if again.error or again.output != first.output:
            self._discard(index)
            effect = f"falla ({again.error})" if again.error else "da otra salida"
            yield f"la {self._name(index)} {effect} al repetirla: {self._blame(causes)}"
            return
        changed = {
            name for name, left in first.assigned.items() if again.assigned.get(name) != left
        }
        # Sin causa, en una celda que muestra algo, es ruido de la huella, como un tiempo medido.
        if causes or not any(first.output):
            for reader in self._readers(index, changed):
                yield from self._repeat(reader, causes)

    def _blame(self, causes: frozenset[str]) -> str:
        found = [
            f"«{name}» cambia por dentro en {self._names(mutators)}"
            for name in sorted(causes)
            if (mutators := [index for index, run in self.first.items() if name in run.mutated])
        ]
        return "; ".join(found) or (
            "depende de algo que no es suyo, como un sorteo sin semilla propia, un iterador ya "
            "gastado, un archivo o un ajuste global"
        )

    def _origin(self, reader: int, name: str) -> int:
        """La celda que había asignado un nombre cuando otra lo leyó; -1 si es de Python."""
        earlier = (i for i, run in self.first.items() if i < reader and name in run.assigned)
        return max(earlier, default=-1)

    def _readers(self, writer: int, names: set[str]) -> list[int]:
        return [
            index
            for index, run in self.first.items()
            if any(self._origin(index, name) == writer for name in names & set(run.read))
        ]

    def _discard(self, index: int) -> None:
        """Deja de repetir una celda que falla y las que dependen de ella: la causa ya se sabe."""
        self.watched.discard(index)
        for reader in self._readers(index, set(self.first[index].assigned)):
            if reader in self.watched:
                self._discard(reader)

    def _is_exercise(self, index: int) -> bool:
        return bool(notebooks.tags(self.notebook.cells[index]) & _EXERCISE_TAGS)

    def _name(self, index: int) -> str:
        return notebooks.describe(self.notebook, self.notebook.cells[index])

    def _names(self, indices: list[int]) -> str:
        others = f" (y también {', '.join(map(str, indices[1:]))})" if indices[1:] else ""
        return f"la {self._name(indices[0])}{others}"


def _fresh_processes(count: int) -> ProcessPoolExecutor:
    """Un proceso nuevo para cada cuaderno, con el entorno que tendría su núcleo."""
    os.environ.update(notebooks.KERNEL_ENVIRONMENT)
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(_SHARED_IMPORTS)
    return ProcessPoolExecutor(min(count, os.cpu_count() or 1), context, max_tasks_per_child=1)


def main(arguments: list[str] | None = None) -> int:
    """Revisa los cuadernos pedidos, o todos. Devuelve 1 si alguno falla."""
    parser = argparse.ArgumentParser(prog="python -m book._tools.rerun", description=__doc__)
    paths = notebooks.parse_paths(parser, arguments)
    status = 0
    with _fresh_processes(len(paths)) as pool:
        for path, found in zip(paths, pool.map(problems, map(Path.resolve, paths)), strict=True):
            print(f"{path.name}: {'falla' if found else 'correcto'}.", flush=True)
            for problem in found:
                print(f"  {problem}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
