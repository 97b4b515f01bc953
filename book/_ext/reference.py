"""La referencia de ``course_lib``: reparte sus nombres en apartados, y autodoc los documenta."""

import inspect
import re
from collections.abc import Collection
from types import ModuleType

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

import course_lib as cl
from course_lib.teaching import explorers

# El apartado de cada nombre de ``cl``, según el módulo en el que se define.
TOPICS = {
    "Matrices de confusión": ("confusion",),
    "Métricas": ("metrics", "scorers"),
    "Puntuaciones, umbrales y calibración": ("curves", "scores", "calibration"),
    "Intervalos y comparaciones": ("inference", "significance"),
    "Remuestreo": ("resampling",),
    "Archivos e informes": ("files", "reporting"),
}
SUBPACKAGES = {
    "Conjuntos de datos": cl.datasets,
    "Figuras": cl.plots,
    "Ejercicios y cuestionarios": cl.teaching,
    "Exploradores": explorers,
}


def section(title: str, module: ModuleType, homes: Collection[str] | None = None) -> str:
    """Un índice y, debajo, las funciones y las clases que exporta un módulo."""
    objects = {
        name: found
        for name in module.__all__
        if callable(found := getattr(module, name))
        and (homes is None or found.__module__.split(".")[1] in homes)
    }
    names = sorted(objects, key=lambda name: inspect.isclass(objects[name]))
    lines = [f".. currentmodule:: {module.__name__}", ".. autosummary::", "   :nosignatures:", ""]
    lines += [f"   {name}" for name in names]
    for name in names:
        kind = "class" if inspect.isclass(objects[name]) else "function"
        lines += ["", f".. auto{kind}:: {name}"]
    return "\n".join([f"## {title}", "```{eval-rst}", *lines, "```"])


def reference() -> str:
    sections = [section(title, cl, homes) for title, homes in TOPICS.items()]
    return "\n\n".join([*sections, *(section(*item) for item in SUBPACKAGES.items())])


def tidy_parameters(
    app: Sphinx, kind: str, name: str, obj: object, options: object, call: str | None, result: str
) -> tuple[str, str]:
    """Una métrica por omisión va por su nombre, y un resultado no enseña sus campos privados."""
    is_public = call and not re.search(r"[( ]_", call)
    return re.sub(r"<function (\w+)>", r"cl.\1", call or "") if is_public else "", result


def write_as_called(app: Sphinx, doctree: nodes.document) -> None:
    """Cada firma, como se escribe en el libro: con ``cl.`` y sin «class» ni «property»."""
    for signature in doctree.findall(addnodes.desc_signature):
        for keyword in list(signature.findall(addnodes.desc_annotation)):
            signature.remove(keyword)
        for prefix in signature.findall(addnodes.desc_addname):
            prefix.children = [nodes.Text(prefix.astext().replace(cl.__name__, "cl"))]


def connect(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", tidy_parameters)
    app.connect("doctree-read", write_as_called)
