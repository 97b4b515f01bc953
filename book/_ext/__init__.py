"""La extensión de Sphinx que convierte cuadernos de Markdown sencillo en el sitio del curso."""

import gc

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    cutting,
    downloads,
    exercises,
    generated,
    glossary,
    launch,
    lite,
    markup,
    reference,
    search,
)

PARTS = cutting, downloads, exercises, generated, glossary, launch, lite, markup, reference, search


def setup(app: Sphinx) -> ExtensionMetadata:
    # Cada página son miles de nodos que siguen vivos: buscar basura a menudo solo gasta tiempo.
    gc.set_threshold(50_000)
    for part in PARTS:
        part.connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
