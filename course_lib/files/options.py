"""Cómo se nombra en un mensaje cada opción que elige columnas."""

FLAGS = {
    "y_true": "--real",
    "y_pred": "--prediccion",
    "scores": "--probabilidad",
    "y_pred_b": "--prediccion-b",
    "scores_b": "--probabilidad-b",
    "groups": "--grupo",
    "by": "--por",
    "counts": "--recuento",
    "ignore": "--ignorar",
    "id": "--id",
}
OPTION = {keyword: f"{flag} ({keyword}= en Python)" for keyword, flag in FLAGS.items()}
TRUTH, PREDICTION, SCORES = OPTION["y_true"], OPTION["y_pred"], OPTION["scores"]
AS_IS = "añade --tal-cual (as_is=True en Python)"
NO_HEADER = (
    "Si el archivo no tiene cabecera, añade --sin-cabecera (header=False en Python) e indica las "
    "columnas por su posición, desde 1."
)

#: Por cada opción que se ha usado, los nombres de columna que pide.
Requested = dict[str, list[str]]
