"""Lectura de archivos de predicciones tal como se guardan en la práctica.

``sources`` abre el archivo, ``table`` halla su cabecera y ``grids`` deja que pandas lea el resto.
``choosing`` decide qué es cada columna, con ``classes`` y ``models``, y ``doubts`` pregunta por las
que sobran.
"""

from .predictions import Predictions, read_predictions

__all__ = ["Predictions", "read_predictions"]
