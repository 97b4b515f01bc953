"""Los datos que vienen con scikit-learn, con sus nombres traducidos."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

from .dataset import Dataset


def iris() -> Dataset:
    """150 flores de tres especies, con cuatro medidas en centímetros.

    ``frame`` añade el código de la especie (``objetivo``) y su nombre (``especie``).

    >>> iris().frame.shape
    (150, 6)
    """
    data = load_iris()
    columns = ["largo_sépalo", "ancho_sépalo", "largo_pétalo", "ancho_pétalo"]
    X = pd.DataFrame(data.data, columns=columns)
    y = pd.Series(data.target_names[data.target].tolist(), name="especie")
    credit = "R. A. Fisher (1936), Iris. Se carga desde scikit-learn."
    return Dataset("Iris", X, y, X.assign(objetivo=data.target, especie=y), credit)


def digits() -> Dataset:
    """1797 dígitos manuscritos de 8 × 8 píxeles; la clase es el dígito, de 0 a 9.

    >>> digits().X.shape
    (1797, 64)
    """
    data = load_digits()
    X = pd.DataFrame(data.data, columns=[f"píxel_{i}_{j}" for i in range(8) for j in range(8)])
    y = pd.Series(data.target, name="dígito")
    credit = (
        "E. Alpaydin y C. Kaynak (1998), Optical Recognition of Handwritten Digits. "
        "Se carga desde scikit-learn."
    )
    return Dataset("Dígitos manuscritos", X, y, X.join(y), credit)


def breast_cancer() -> Dataset:
    """569 tumores de mama, «maligno» o «benigno», con 30 medidas de sus núcleos celulares.

    En scikit-learn la clase 1 es la benigna; ``frame["objetivo"]`` conserva ese código.

    >>> int((breast_cancer().y == "maligno").sum())
    212
    """
    data = load_breast_cancer()
    shape = ["radio", "textura", "perímetro", "área", "suavidad", "compacidad", "concavidad"]
    measures = [*shape, "puntos_cóncavos", "simetría", "dimensión_fractal"]
    columns = [f"{name}_{summary}" for summary in ("media", "error", "peor") for name in measures]
    X = pd.DataFrame(data.data, columns=columns)
    y = pd.Series(np.where(data.target == 1, "benigno", "maligno").tolist(), name="diagnóstico")
    credit = (
        "W. Wolberg, O. Mangasarian y N. Street (1995), Breast Cancer Wisconsin (Diagnostic). "
        "Se carga desde scikit-learn."
    )
    return Dataset("Cáncer de mama", X, y, X.assign(objetivo=data.target).join(y), credit)
