"""Los datos del UCI Machine Learning Repository que viajan con el paquete."""

from typing import Any

import pandas as pd

from .dataset import Dataset, read_data

_GERMAN_COLUMNS = """
cuenta_corriente meses historial finalidad importe ahorros antigüedad_laboral cuota
estado_civil_y_sexo avalistas años_de_residencia patrimonio edad otros_créditos vivienda
créditos_en_el_banco empleo personas_a_cargo teléfono extranjero riesgo
"""
_THYROID_COLUMNS = """
diagnóstico edad mujer toma_tiroxina consulta_tiroxina toma_antitiroideos cirugía_de_tiroides
sospecha_de_hipotiroidismo sospecha_de_hipertiroidismo embarazo otra_enfermedad tumor litio bocio
TSH_medida TSH T3_medida T3 TT4_medida TT4 T4U_medida T4U FTI_medida FTI TBG_medida TBG
"""
_WINE_COLUMNS = """
acidez_fija acidez_volátil ácido_cítrico azúcar_residual cloruros SO2_libre SO2_total densidad pH
sulfatos alcohol calidad
"""


def german_credit() -> Dataset:
    """1000 créditos de un banco alemán; el riesgo es «bueno» o «malo» (300).

    ``frame`` conserva los códigos originales de los atributos cualitativos (A11, A12...) y ``X``
    los convierte en columnas de ceros y unos. ``costs`` son los publicados con los datos: dar
    por bueno un crédito malo cuesta 5 y rechazar uno bueno, 1.

    Sirven para aprender, no para decidir sobre créditos. Según Grömping (2019), los malos están
    sobrerrepresentados (en el banco eran cerca del 5 %) y la tabla que explica los códigos tiene
    errores; por eso no se traducen.

    >>> german_credit().costs
    {('malo', 'bueno'): 5, ('bueno', 'malo'): 1}
    """
    frame = _read("german.data", _GERMAN_COLUMNS, sep=" ")
    frame["riesgo"] = frame["riesgo"].map({1: "bueno", 2: "malo"})
    X = pd.get_dummies(frame.drop(columns="riesgo")).astype(float)
    credit = _credit("H. Hofmann (1994), Statlog (German Credit Data)", "C5NC77")
    costs: Any = {("malo", "bueno"): 5, ("bueno", "malo"): 1}
    return Dataset("Crédito alemán", X, frame["riesgo"], frame, credit, costs=costs)


def hypothyroid() -> Dataset:
    """3163 pacientes; el diagnóstico de hipotiroidismo es «enfermo» (151) o «sano».

    «Sano» solo quiere decir sin hipotiroidismo. A ``X`` le faltan valores, que son NaN.

    >>> int((hypothyroid().y == "enfermo").sum())
    151
    """
    flags = {"true_values": ["t", "y", "F"], "false_values": ["f", "n", "M"]}
    frame = _read("hypothyroid.data", _THYROID_COLUMNS, na_values="?", **flags)
    X = frame.drop(columns="diagnóstico").astype(float)
    y = frame["diagnóstico"].map({"hypothyroid": "enfermo", "negative": "sano"})
    credit = _credit("R. Quinlan (1986), Thyroid Disease", "C5D010")
    return Dataset("Hipotiroidismo", X, y, X.join(y), credit)


def red_wine() -> Dataset:
    """1599 vinos tintos, con once medidas químicas y la calidad, de 3 a 8, que les dio una cata.

    240 filas repiten otra anterior.

    >>> int(red_wine().frame.duplicated().sum())
    240
    """
    frame = _read("winequality-red.csv", _WINE_COLUMNS, sep=";", header=0)
    authors = "P. Cortez, A. Cerdeira, F. Almeida, T. Matos y J. Reis (2009), Wine Quality"
    X = frame.drop(columns="calidad")
    return Dataset("Vino tinto", X, frame["calidad"], frame, _credit(authors, "C56S3T"))


def vowels() -> Dataset:
    """990 grabaciones: 15 hablantes (``groups``) dicen seis veces 11 vocales del inglés.

    La clase es el número de la vocal, de 0 a 10, y ``X`` son diez medidas del sonido.

    >>> vowels().groups.nunique()
    15
    """
    measures = [f"sonido_{i}" for i in range(10)]
    frame = _read("vowel.csv", f"partición hablante mujer {' '.join(measures)} vocal")
    frame = frame.drop(columns="partición")
    credit = _credit(
        "D. Deterding, M. Niranjan y T. Robinson, "
        "Connectionist Bench (Vowel Recognition - Deterding Data)",
        "C58P4S",
    )
    return Dataset("Vocales", frame[measures], frame["vocal"], frame, credit, frame["hablante"])


def _read(name: str, columns: str, **options: Any) -> pd.DataFrame:
    return read_data(name, names=columns.split(), **options)


def _credit(work: str, doi: str) -> str:
    return (
        f"{work}. UCI Machine Learning Repository, https://doi.org/10.24432/{doi}. "
        "Licencia CC BY 4.0. Los nombres de las columnas y de las clases están traducidos."
    )
