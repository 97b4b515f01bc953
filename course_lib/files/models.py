"""Decide qué columnas son de cada modelo, y cómo se llama."""

from dataclasses import replace

from ..display import named, quote
from .cells import FRACTION
from .classes import Classes
from .columns import Column
from .names import VERDICTS, is_algorithm, is_id, meaning, name_key
from .options import OPTION, PREDICTION, SCORES
from .scores import EXACT, UNNAMED, Model, ScoreFinder, is_confidence


def find_models(
    classes: Classes, free: list[Column], given: dict[str, list[Column]]
) -> list[Model]:
    """``given`` son las columnas que pide cada opción, y ``free``, las que no pide ninguna."""
    marks = _model_marks(free, given["scores"], given["scores_b"])
    models = _find(classes, free, given["y_pred"], given["scores"], marks)
    if given["y_pred_b"] or given["scores_b"]:
        if len(given["y_pred"]) > 1:
            raise ValueError("Con varios modelos, repite --prediccion y no uses --prediccion-b.")
        if (first := next((model for model in models if model.key != "b"), None)) is None:
            return []
        free = [column for column in free if column not in first.columns]
        second, *_ = _find(classes, free, given["y_pred_b"], given["scores_b"], marks | {"b"})
        return [replace(first, name="A"), replace(second, name="B")]
    names = [model.key.upper() if model.key in (UNNAMED, "b") else model.name for model in models]
    # Como al pedir «pred» e «y_pred», o con los «pred_x» y «pred_y» que deja un merge de pandas.
    if len(set(names)) < len(names) or set(names) == {"A", "x"}:
        names = [model.columns[0].name for model in models]
    return [replace(model, name=name) for model, name in zip(models, names, strict=True)]


def _find(
    classes: Classes,
    free: list[Column],
    predictions: list[Column],
    scores: list[Column],
    marks: set[str],
) -> list[Model]:
    """Quien elige unos modelos recibe solo esos, con las columnas que les corresponden."""
    recognised = [column for column in free if _is_prediction(classes, column)]
    if not (recognised or predictions or scores):
        recognised = _only_algorithms(classes, free)
    outputs = [c for c in recognised if _is_output(c, predictions + recognised)]
    recognised = [column for column in recognised if column not in outputs]
    answers = [_answering(classes, column) for column in predictions]
    more_answers = [_answering(classes, column) for column in recognised]
    finder = ScoreFinder(classes, {model.key for model in answers + more_answers}, marks)
    finder.refuse_numbered(scores, free)
    scored = finder.requested(scores)
    if answers and scored:
        return _paired(classes, answers, scored, in_order=True)
    rest = [column for column in free if column not in recognised]
    more_scored = _without_spare_logits(finder.recognised(rest))
    if not (scored or more_scored):
        more_scored = [Model(_answering(classes, c).name, scores={c: None}) for c in outputs]
    if not answers:
        _require_one_each(more_answers, f"la predicción: {{}}. Elige con {PREDICTION}")
    if not scored:
        _require_one_each(more_scored, f"la probabilidad: {{}}. Elige con {SCORES}")
    models = _paired(classes, answers + more_answers, scored + more_scored, in_order=False)
    if chosen := predictions + scores:
        models = [model for model in models if set(chosen) & set(model.columns)]
    else:
        models.sort(key=lambda model: model.key != UNNAMED)
    return models if scores else [_without_confidence(classes, model) for model in models]


def _is_prediction(classes: Classes, column: Column) -> bool:
    """«pred_bosque» lo es si contiene clases; si no, puede ser «precio_predicho»."""
    if name_key(column.name) == "logit":  # un número, o las respuestas de una regresión logística
        return all(map(classes.find, column.preview))
    if meaning(column.name).kind != "prediction":
        return False
    rest = name_key(_answering(classes, column).name)
    if not rest or (rest in ("a", "b") and not classes.find(rest)):
        return True
    share = sum(classes.find(text) is not None for text in column.preview)
    return rest not in VERDICTS and share > len(column.preview) / 4


def _is_output(column: Column, predictions: list[Column]) -> bool:
    """En Keras, «y_pred» es la salida de la red, y de ella sale «y_pred_class»."""
    is_continuous = len(set(column.preview)) > 2 and any(map(FRACTION.fullmatch, column.preview))
    return is_continuous and any(answers.is_cut_of(column) for answers in predictions)


def _only_algorithms(classes: Classes, free: list[Column]) -> list[Column]:
    """En «y_test, lr, svm» no hay atributos, ni otra cosa que pueda ser la predicción."""
    rest = [c for c in free if not (is_id(c.name) or c.numbers_rows or meaning(c.name).kind)]
    are_models = all(is_algorithm(c.name) and all(map(classes.find, c.preview)) for c in rest)
    return rest * are_models


def _answering(classes: Classes, column: Column) -> Model:
    found = meaning(column.name)
    if found.kind != "prediction":
        return Model(column.name, column)
    return Model(classes.model_name(found.rest), column)


def _require_one_each(models: list[Model], doubt: str) -> None:
    for model in models:
        if len(rivals := [other for other in models if other.key == model.key]) > 1:
            if len({other.columns[0].name for other in rivals}) < len(rivals):
                raise ValueError(
                    f"Hay varias columnas que se llaman {_titles([model])}. Si son de varios "
                    "modelos, añade a cada una el nombre del suyo, como en «pred_bosque»; si "
                    "alguna es de otra tabla, llévala a otra hoja."
                )
            raise ValueError(f"Varias columnas pueden tener {doubt.format(_titles(rivals))}.")


def _paired(
    classes: Classes, answers: list[Model], scored: list[Model], *, in_order: bool
) -> list[Model]:
    """Por su nombre. Las que queden, por su orden si se han pedido, o si casan y no hay más."""
    pairs: dict[Model, Model] = {}
    for model in answers:
        if same := [other for other in scored if other.key == model.key]:
            pairs[model], scored = same[0], [other for other in scored if other is not same[0]]
    alone = [model for model in answers if model not in pairs]
    ours, theirs = {model.key for model in alone}, {model.key for model in scored}
    may_pair = in_order or (UNNAMED in ours | theirs and "b" not in ours | theirs)
    if len(alone) == len(scored) and in_order:
        pairs, scored = pairs | dict(zip(alone, scored, strict=True)), []
    elif len(scored) == 1 and (owners := _owners(classes, alone, scored[0], may_pair)):
        pairs, scored = pairs | dict.fromkeys(owners, scored[0]), []
    elif len(alone) == len(scored) == 1 and may_pair:
        raise ValueError(
            f"Las predicciones de {_titles(alone)} no salen de "
            f"{named(column.name for column in scored[0].scores)}. Si aun así son de un mismo "
            f"modelo, pide las dos cosas con {PREDICTION} y {SCORES}; si son de dos, con "
            f"{OPTION['y_pred_b']} y {SCORES}; y si algo sobra, descártalo con {OPTION['ignore']}."
        )
    elif alone and scored and (in_order or (UNNAMED in theirs and ours - {"b"})):
        raise ValueError(
            f"No se sabe de qué modelo es {_titles(scored)}: puede ser de {_titles(alone)}. Pon "
            "el nombre del modelo en el de la columna, o indica una probabilidad por cada "
            "predicción, en su orden."
        )
    partners = ((model, pairs.get(model, model)) for model in answers)
    return [Model(a.name or b.name, a.prediction, b.scores) for a, b in partners] + scored


def _owners(classes: Classes, answers: list[Model], scored: Model, may_pair: bool) -> list[Model]:
    """Las predicciones que salen de esas puntuaciones: varias, si solo cambia el umbral.

    Sin ``may_pair``, los nombres no casan: vale un «pred_final» que salga de poner un umbral.
    """
    first, *rest = scored.scores
    if not may_pair:
        if rest or len(first) < 20 or "b" in {model.key for model in [*answers, scored]}:
            return []
        others = (model for model in answers if not is_algorithm(model.key))
        return [model for model in others if model.columns[0].is_cut_of(first)]
    if len(answers) > 1 and len(first) < 20:  # con tan pocas filas, saldrían por casualidad
        return []
    return [
        model
        for model in answers
        if scored.strays_from(model.columns[0], classes) <= EXACT
        or (not rest and is_confidence(first, model.columns[0], len(classes.names)))
    ]


def _model_marks(free: list[Column], first: list[Column], second: list[Column]) -> set[str]:
    """Las letras o cifras que nombran un modelo aunque haya una clase que se llame así.

    Son la «b» de «prob_b», junto a «prob», y las de «prob1» y «prob2» si se piden por separado.
    """
    if len(first) == len(second) == 1:
        marks = {name_key(meaning(column.name).rest) for column in first + second}
        if marks == {"a", "b"} or (len(marks) == 2 and all(map(str.isdigit, marks))):
            return marks
    found = [meaning(column.name) for column in free + first]
    has_plain = any(m.kind in ("probability", "score") and not m.rest for m in found)
    return {"b"} if has_plain else set()


def _without_spare_logits(scored: list[Model]) -> list[Model]:
    """Los logits de un modelo no añaden nada a sus probabilidades."""
    kinds = {model: meaning(model.columns[0].name).kind for model in scored}
    keys = {model.key for model in scored if kinds[model] == "probability"}
    logits = [m for m in scored if kinds[m] == "score" and "logit" in name_key(m.columns[0].name)]
    return [model for model in scored if model not in logits or model.key not in keys]


def _without_confidence(classes: Classes, model: Model) -> Model:
    """Hugging Face y PyCaret llaman «score» a la confianza en la clase predicha."""
    if model.prediction is None or list(model.scores.values()) != [None]:
        return model
    if not is_confidence(column := model.columns[-1], model.prediction, len(classes.names)):
        return model
    classes.notes.append(
        f"{quote(column.name)} es la confianza en la clase predicha. Para el AUC y las curvas hace "
        "falta la probabilidad de cada clase."
    )
    return replace(model, scores={})


def _titles(models: list[Model]) -> str:
    return named(model.columns[0].name for model in models)
