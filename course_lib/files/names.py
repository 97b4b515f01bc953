"""Lo que dice de una columna su nombre, en español y en inglés."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..text import fold

Kind = Literal["prediction", "probability", "score", "confidence"]


@lru_cache(maxsize=2**14)
def name_key(name: str) -> str:
    """El nombre sin mayúsculas, tildes, espacios ni signos.

    >>> name_key(" Predicción_B "), name_key("Probabilidad (%)")
    ('prediccionb', 'probabilidad')
    """
    return re.sub(r"[\W_]", "", fold(name))


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(name_key, names.split()))


TRUTH = _keys(
    """real reales realidad verdad verdadero verdadera clase_real clase_verdadera etiqueta_real
    etiqueta_verdadera valor_real categoria_real diagnostico_real observado observada y_real y_true
    y_test y_verdadero true truth true_label true_class ground_truth actual actual_label
    actual_class observed gold gold_label true_labels label_ids valores_reales etiquetas_reales
    actuals actual_value actual_values actual_labels true_value true_values y_actual"""
)
#: Valen como clase real solo si no hay ninguno de los anteriores.
VAGUE_TRUTH = _keys(
    """y clase etiqueta objetivo referencia class label labels target targets reference references
    obs y_val y_valid"""
)
COUNTS = _keys(
    """n freq frequency frecuencia frec count counts recuento conteo casos n_casos num_casos
    numero_de_casos sample_weight weights pesos ponderacion factor_de_expansion
    factor_expansion"""
)
#: Tan a menudo son un atributo como un recuento. «0» es el nombre que le deja ``groupby``.
AMOUNTS = _keys("total cantidad cuenta numero size 0")
IDS = _keys("id identificador identifier row_id id_caso")
GROUPS = _keys("grupo group groups cluster")
MODELS = _keys("modelo model model_name algoritmo algorithm clasificador classifier metodo method")
SPLITS = _keys("split set conjunto particion partition subset dataset fase")
RUNS = _keys("seed semilla random_state run run_id repeat repeticion ejecucion")
#: El número de cada caso en las validaciones cruzadas de R.
CASE_NUMBERS = _keys("rowIndex .row row_ids")
VERDICTS = _keys("correcta correcto correct acierto acertada ok error")
ALGORITHMS = _keys(
    """svm svc knn rf xgb xgboost lgbm lightgbm catboost gbm adaboost mlp cnn lstm bert resnet lda
    qda logreg logistica logistic bayes bosque forest arbol tree baseline ensemble nb gnb dt lr clf
    probit gradientboosting redneuronal vgg efficientnet vit beto roberta gpt chatgpt llama
    gemini kneighbors gaussiannb"""
)
#: Lo que distingue el número de una clase de su nombre: «pred_idx» junto a «pred».
CODES = _keys("id idx index indice num codigo code encoded")
TOTALS = _keys("total totales total_general suma promedio all sum")

_KINDS: dict[Kind, str] = {
    "confidence": "confianza|confidence|conf|predictionscore",
    "probability": "probabilidad(?:es)?|probabilit(?:y|ies)|probas?|probs?",
    "score": "puntuacion(?:es)?|puntajes?|scores?|logits?",
    "prediction": "prediccion(?:es)?|predich[oa]s?|pronostico|predictions?|predicted|predict"
    "|preds?|hat",
}
_FILLER = "y|del?|la|ser|of|clase|class|etiqueta|label|valor|value|pseudo|categoria|modelo?"
_ANY = f"{'|'.join(_KINDS.values())}|{_FILLER}"
_OWN_WORD = re.compile(f"(?:{_FILLER})|(?=.{{4}})(?:{_ANY}){{1,4}}?([ab]|\\d{{0,3}})|hat")
_OTHER_ROLE = re.compile("pred|prob|score|punt|^p(?=logit)")
_FIT = re.compile(
    r"(?<![a-z])(epoch|epoca|ep|step|iter(ation|acion)?|checkpoint|round|ronda|trial|run|rep"
    r"|repetition|experimento?|config|lr|umbral|threshold|seed|semilla)s?(?![a-z])"
)
_WORD = re.compile(r"[^\W_]+(?:[-.]\d+)*")
#: Lo que puede ocupar varias filas, y las palabras que dicen que la columna lo identifica.
_UNIT = re.compile(
    "(?P<before>(id|cod|codigo|n[oº]|nro|num|numero)(del?)?)?"
    "((?P<patient>paciente|patient|sujeto|subj|participante?|nhc|mrn|historiaclinica)"
    "|(?P<person>subject|cliente?|customer|usuario|user|persona?|alumno|estudiante|student"
    "|hablante|speaker|autor|author)"
    "|grupo|groups?|cluster|familia|family|hogar|household|caso|case|imagen?|img|video|slide|lesion"
    "|doc|documento?|sesion|session|estudio|study|visita?|encounter|muestra|sample|recording"
    "|conversacion|conversation|pregunta|question|query)"
    "(?P<after>id|cod|code|n[oº]|nbr|nro|num|number|numero)?"
)

# «(%)», «[%]» o «%» en un extremo del nombre; en «p_10%» es parte de la clase.
PERCENT_MARK = re.compile(r"[\s_]?(\(%\)|\[%\]|(?<![\d\s_])%)$|[\s_]%$|^%\s*")
# La «ó» de «predicción» o «puntuación», tras pasar por otra codificación.
_GARBLED_O = re.compile(r"(?i:(?<=cci)|(?<=aci))[^\x00-\x3e\x40-\x7f]{1,6}(?=[nN]\b|[nN]_)")


@dataclass(frozen=True)
class Meaning:
    """Qué contiene una columna, si su nombre lo dice, y las palabras que sobran."""

    kind: Kind | None
    rest: str


def is_truth(name: str) -> bool:
    return name_key(name) in TRUTH or name_key(name) in VAGUE_TRUTH


def is_truth_of(name: str, key: str) -> bool:
    """Como «y_true_sexo», o «sexo» a secas, para el «sexo» de «y_pred_sexo»."""
    before, found, after = name_key(name).rpartition(key or " ")
    is_bare = before + after in ("", "is", "es", "gt") and len(found) > 2
    return bool(found) and (is_bare or is_truth(before + after))


def is_count(name: str) -> bool:
    """Como «Freq», o como «Cuenta de id», que es el nombre que pone una tabla dinámica."""
    return name_key(name) in COUNTS or bool(re.match("(?i)(re)?cuenta de |count of ", name))


def is_id(name: str) -> bool:
    """Como «id», «image_id» o «PassengerId», pero no «valid»."""
    return name_key(name) in IDS or bool(re.search(r"(?i:(^|[\W_])id($|[\W_]))|[a-z]I[dD]$", name))


def is_fold(text: str) -> bool:
    return bool(re.fullmatch(r"(fold|pliegue)\d+", name_key(text)))


def may_name_a_fit(name: str) -> bool:
    """Como «epoch_num» o «lr», aunque «época» o «round» también pueden ser un atributo."""
    return bool(_FIT.search(fold(name)))


def introduces_a_model(words: str) -> bool:
    """¿Es de un modelo el número o la letra que sigue, como en «prob_modelo1» o en «prob_l2»?"""
    last = fold(["", *_WORD.findall(words)][-1])
    is_glued = words[-1:].isalpha() and bool(meaning(last).rest) and last != "p"
    return is_glued or bool(re.fullmatch("modelo?|fold|pliegue|run|seed|epoch|version|v", last))


def is_person(name: str) -> bool:
    """Como «paciente» o «user_id»; «cliente» o «subject», a secas, pueden ser un atributo."""
    found = _UNIT.fullmatch(name_key(name))
    return bool(found and (found["patient"] or (found["person"] and _is_numbered(found))))


def may_be_group(name: str) -> bool:
    """Como «image_id» o «cliente», pero no «region_id»: quizá una varias filas."""
    found = _UNIT.fullmatch(name_key(name))
    return bool(found and (found["patient"] or found["person"] or _is_numbered(found)))


def _is_numbered(found: re.Match[str]) -> bool:
    return bool(found["before"] or found["after"])


def is_algorithm(name: str) -> bool:
    """¿Se llama como un modelo, y nada más? «svm_2» sí, pero «edad_arbol» no."""
    key = re.sub(r"\d.*", "", name_key(name))
    around = "^(random|naive|decision|regresion)|(regression|classifier|dedecision|aleatorio)$"
    return re.sub(around, "", key) in ALGORITHMS


@lru_cache(maxsize=2**14)
def meaning(name: str) -> Meaning:
    """Separa las palabras que nombran un papel de las que nombran un modelo o una clase.

    >>> meaning("y_pred"), meaning("Probabilidad del modelo B")
    (Meaning(kind='prediction', rest=''), Meaning(kind='probability', rest='B'))
    """
    words = _WORD.findall(_GARBLED_O.sub("o", name))
    own, rest = "", []
    has_a_role = _OTHER_ROLE.search(name_key(name))  # en «pred_logit», «logit» es el modelo
    for word in words:
        if (match := _OWN_WORD.fullmatch(fold(word))) and not (has_a_role and match[0] == "logit"):
            own += match[0]
            word = (match[1] or "").upper()
        rest += [word] if word else []
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, own)), None)
    if "p" in map(fold, rest) and fold(words[0]) == "p" and "valor" not in own:
        kind, rest = "probability", rest[1:]
    elif kind is None and "model" in own and rest:
        kind = "prediction"
    return Meaning(kind, " ".join(rest))
