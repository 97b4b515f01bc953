"""Ejecuta celdas con IPython y anota lo que cada una muestra, lee y cambia."""

import hashlib
import io
import pickle
import re
from dataclasses import dataclass
from functools import cache, cached_property
from types import FunctionType, ModuleType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from matplotlib.artist import Artist
from traitlets.config import Config

#: La huella de cada variable. La de una que no existe es `None`.
Values = dict[str, str | None]
_IPYTHON_NAME = re.compile(
    r"_{1,3}|_\d+|_i+\d*|_[dio]h|__\w+__|In|Out|get_ipython|exit|quit|_exit_code"
)


@dataclass(frozen=True)
class Run:
    """Una ejecución de una celda."""

    output: list[object]
    error: str
    #: Lo que toma de otras celdas, también a través de las funciones a las que llama.
    read: Values
    assigned: Values
    #: Los objetos que cambia por dentro: un modelo que entrena, un generador que hace avanzar.
    mutated: Values


class Shell:
    """Un intérprete para las celdas de un cuaderno. Solo cabe uno en cada proceso."""

    def __init__(self) -> None:
        self._names = _Namespace()
        self._values: Values = {}
        self._ipython = _Headless.instance(
            user_ns=self._names,
            displayhook_class=_Result,
            # Las figuras solo se comparan entre sí, y recortarlas las dibujaría dos veces.
            config=Config(
                HistoryManager={"enabled": False},
                InlineBackend={"print_figure_kwargs": {"bbox_inches": None}},
            ),
        )
        self._ipython.events.register("pre_execute", self._names.forget)

    def run(self, source: str) -> Run:
        """Ejecuta una celda."""
        with capture_output() as captured:
            result = self._ipython.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        read, assigned = set(self._names.read), set(self._names.assigned)
        before = self._values
        after = self._values = {
            name: _fingerprint(value)
            for name, value in self._names.items()
            if not _IPYTHON_NAME.fullmatch(name)
        }
        changed = {name for name in before | after if before.get(name) != after.get(name)}
        error = result.error_before_exec or result.error_in_exec
        return Run(
            output=[captured.stdout, captured.stderr, *(item.data for item in captured.outputs)],
            error=f"{type(error).__name__}: {error}".partition("\n")[0] if error else "",
            read={name: before.get(name) for name in read},
            assigned={name: after.get(name) for name in assigned},
            mutated={name: after.get(name) for name in changed - assigned},
        )

    def evaluate(self, expression: str) -> Any:
        """El valor de una expresión con las variables que hay ahora."""
        with capture_output():
            return self._ipython.ev(expression)  # type: ignore[no-untyped-call]


class _Headless(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """Las figuras van dentro del cuaderno: no hay ventanas que atender."""


class _Result(DisplayHook):
    """Muestra el valor de la última línea como cualquier otra salida, con todos sus formatos."""

    def write_output_prompt(self) -> None:
        """El número de la ejecución no forma parte de la salida."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        publish_display_data(format_dict)  # type: ignore[no-untyped-call]


class _Namespace(dict[str, Any]):
    """Las variables del cuaderno, que recuerdan cuáles se han leído antes de asignarlas."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.read: set[str] = set()
        self.assigned: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        if name not in self.assigned and name not in self.read:
            self._note(self.read, name)
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self.assigned:
            self._note(self.assigned, name)
        super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        self._note(self.assigned, name)
        super().__delitem__(name)

    def _note(self, names: set[str], name: str) -> None:
        if not _IPYTHON_NAME.fullmatch(name):
            names.add(name)


class _Contents(pickle.Pickler):
    """Serializa para comparar, no para recuperar: admite funciones y deja fuera las cachés."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType):
            return str, (hash(value.__code__), value.__defaults__)
        if isinstance(value, ModuleType | Artist) or (
            isinstance(value, type) and value.__module__ == "__main__"
        ):
            return str, (id(value),)
        kind: type = type(value)
        if not isinstance(value, type) and _has_caches(kind):
            fields = {k: v for k, v in vars(value).items() if k not in vars(kind)}
            return kind, (), fields
        return NotImplemented


@cache
def _has_caches(kind: type) -> bool:
    return any(isinstance(member, cached_property) for member in vars(kind).values())


def _fingerprint(value: object) -> str:
    buffer = io.BytesIO()
    try:
        _Contents(buffer).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return str(id(value))
    return hashlib.sha256(buffer.getbuffer()).hexdigest()
