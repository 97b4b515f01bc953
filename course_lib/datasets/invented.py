"""Los datos inventados para el libro, y lo que un modelo de lenguaje respondió a sus textos."""

import pandas as pd

from .dataset import read_data


def screening() -> pd.DataFrame:
    """Cien pacientes inventados, con las columnas ``real`` y ``predicción``.

    Es el ejemplo médico del libro: 12 VP, 3 FN, 8 FP y 77 VN de la clase «enfermo».

    >>> screening().shape
    (100, 2)
    """
    ill, healthy = "enfermo", "sano"
    rows = (
        [(ill, ill)] * 12 + [(ill, healthy)] * 3 + [(healthy, ill)] * 8 + [(healthy, healthy)] * 77
    )
    table = pd.DataFrame(rows, columns=["real", "predicción"])
    return table.sample(frac=1, random_state=0).reset_index(drop=True)


def hotel_reviews() -> pd.DataFrame:
    """320 preguntas, cuatro por cada una de 80 reseñas: ¿le gustó al huésped este ``tema``?

    El ``texto`` se compuso al azar con frases escritas por un modelo, de modo que la respuesta
    ``real``, «sí» o «no», se conoce. Las demás columnas son el comienzo de lo que contestó
    Flan-T5 base, sin limpiar. De ``A`` a ``E``, su respuesta más probable a cinco instrucciones:

    - A: *Did the guest like the pool?*
    - B: *Did the guest like the pool? Answer yes or no.*
    - C: *Tell me if the guest liked the pool.*
    - D: *Was the pool good, yes or no?*
    - E: *How was the pool? Was it good?*

    De ``B1`` a ``B5``, cinco respuestas sorteadas a la instrucción B, con temperatura 1.

    >>> hotel_reviews().shape
    (320, 14)
    """
    return _read("hotel-reviews.csv")


def judged_replies() -> pd.DataFrame:
    """800 respuestas de un asistente inventado, cada una con el ``dato`` que debía comunicar.

    Se compusieron al azar con frases escritas por un modelo, de modo que se sabe si cada
    ``respuesta`` es correcta: es la columna ``real``, «sí» o «no». ``juez`` es lo que contestó
    Flan-T5 base, sin limpiar, al preguntarle si la respuesta concuerda con el dato.

    >>> judged_replies().shape
    (800, 4)
    """
    return _read("judged-replies.csv")


def _read(name: str) -> pd.DataFrame:
    # Una respuesta vacía, o «None», sigue siendo un texto.
    return read_data(name, keep_default_na=False)
