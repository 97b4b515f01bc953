"""Exámenes en los que cada estudiante recibe otros números: para Moodle o para imprimir."""

from .files import exam_files, key_path
from .sheets import MAX_VARIANTS, templates, variants_of

__all__ = ["MAX_VARIANTS", "exam_files", "key_path", "templates", "variants_of"]
