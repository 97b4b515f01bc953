"""Lo que ofrece el `course_lib` que se importe. Como programa, lo escribe en un archivo."""

import dataclasses
import doctest
import inspect
import pickle
import sys
from pathlib import Path

import numpy as np

import course_lib as cl

# Los que la referencia no muestra.
HIDDEN_MEMBERS = ("_", "set_", "unchecked", "require_single", "from_totals")


def reference():
    """Cada entrada de la referencia, por su nombre completo."""
    for module in (cl, cl.datasets, cl.plots, cl.teaching, cl.teaching.explorers):
        for name in module.__all__:
            if callable(entry := getattr(module, name)):
                yield f"{module.__name__}.{name}", entry
            for member in vars(entry) if inspect.isclass(entry) else ():
                if not member.startswith(HIDDEN_MEMBERS):
                    yield f"{module.__name__}.{name}.{member}", getattr(entry, member)


def parameters(function):
    """El nombre de cada parámetro, su clase y si es obligatorio."""
    found = inspect.signature(function).parameters.values() if callable(function) else ()
    return [(p.name, p.kind, p.default is p.empty) for p in found]


def examples(entry):
    found = doctest.DocTestParser().get_examples(inspect.getdoc(entry) or "")
    return [example.source for example in found]


def reports():
    """El JSON de unos informes que, entre todos, tienen todas las claves."""
    rng = np.random.default_rng(0)
    real = rng.integers(2, size=200)
    a, b = ((real + rng.uniform(0, spread, 200)) / (1 + spread) for spread in (2, 3))
    three = rng.integers(3, size=200)
    table = rng.dirichlet([1, 1, 1], 200) * 0.7 + np.eye(3)[three] * 0.3
    first, second, costs = (a > 0.5) * 1, (b > 0.5) * 1, {(1, 0): 5, (0, 1): 1}
    return {
        "uno": cl.report(real, first).to_dict(),
        "dos": cl.report(real, first, scores=a, y_pred_b=second, scores_b=b, costs=costs).to_dict(),
        "grupos": cl.report(real, first, groups=np.arange(200) // 4).to_dict(),
        "tres clases": cl.report(three, table.argmax(axis=1), scores=table).to_dict(),
    }


def answers():
    """La respuesta de cada ejercicio; `None`, si es una función."""
    from course_lib.teaching.exercises import resolve

    from course_lib.teaching.checker import load_exercises

    return {
        number: resolve(exercise.answer) if hasattr(exercise, "answer") else None
        for chapter in range(1, 15)
        for number, exercise in load_exercises(chapter).items()
    }


if __name__ == "__main__":
    entries = dict(reference())
    classes = {name: entry for name, entry in entries.items() if dataclasses.is_dataclass(entry)}
    promises = {
        "version": getattr(cl, "__version__", None),
        "parameters": {name: parameters(entry) for name, entry in entries.items()},
        "fields": {name: list(entry.__dataclass_fields__) for name, entry in classes.items()},
        "examples": {name: examples(entry) for name, entry in entries.items()},
        "answers": answers(),
        "reports": reports(),
    }
    Path(sys.argv[1]).write_bytes(pickle.dumps(promises))
