"""Una matriz de confusión guardada como tabla."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl


@pytest.mark.parametrize(
    "content",
    [
        ",gato,perro / gato,8,2 / perro,1,9",
        "real;perro;gato / gato;2;8 / perro;9;1",
        "predicción,gato,perro / gato,8,1 / perro,2,9",
        "pred\\real,gato,perro / gato,8,1 / perro,2,9",
        ",pred_gato,pred_perro / real_gato,8,2 / real_perro,1,9",
        ",real gato,real perro / pred gato,8,1 / pred perro,2,9",
        "real,gato,perro,All / gato,8,2,10 / perro,1,9,10 / All,9,11,20",
        ",Real, / ,gato,perro / gato,8,1 / perro,2,9",
        "Matriz de confusión / ,0,1 / 0,8,2 / 1,1,9",
        "Clase,Real no,Real si / Predicho no,8,1 / Predicho si,2,9",
        "Clase,no,si / pred_no,8,1 / pred_si,2,9",
        ",Real no,Real si / no,8,1 / si,2,9",
        "Clase,pred_no,pred_si / no,8,2 / si,1,9",
        ",Real, / Clase,no,si / no,8,1 / si,2,9",
        "Cuenta de pred;y_test; / y_pred;no;si / no;8;1 / si;2;9",
        ",Real,0,1 / 0,0,8,2 / 1,1,1,9",
        "index,Predicho,0,1 / 0,0,8,1 / 1,1,2,9",
        '"","real","no","si" / "1","no",8,2 / "2","si",1,9',
        ";no;si / no;8;1 / si;2;9 / ;Real;",
        ";no;si; / no;8;1;Predicho / si;2;9;",
        ";no;si / no;8;1 / si;2;9 / Filas: predicho; columnas: real",
        ";no;si / no;8;2 / si;1;9 / Fuente: elaboración propia",
        "Matriz;Real; / ;no;si / no;8;1 / si;2;9",
        "Predicción  no  si / Valor real / no  8  2 / si  1  9",
        "Filas: predicho / clase no si / no 8 1 / si 2 9",
        "      pred /       no si /   no   8  2 /   si   1  9",
        "| pred | no | si | / |:--|--:|--:| / | no | 8 | 1 | / | si | 2 | 9 |",
        "Filas:;Real; / ;no;si / no;8;2 / si;1;9",
        ";no;si / no;8;1 / si;2;9 / Filas;Predicción;",
        "Modelo: árbol;Real; / Predicción;no;si / no;8;1 / si;2;9",
        ";;no;si / ;no;8;1 / ;si;2;9 / Filas: predicción. Columnas: real",
        "real;no;si;Sensibilidad / no;8;2;80 / si;1;9;90",
        "pred  fake  real / Real / fake  8  2 / real  1  9",
        ",Referencia, / ,no,si / no,8,1 / si,2,9",
        ",Reference, / Prediction,no,si / no,8,1 / si,2,9",
        "Predicción,, / real,no,si / no,8,2 / si,1,9",
        ",true no,true si / pred. no,8,1 / pred. si,2,9",
        *[
            f"{corner};no;si / no;8;2 / si;1;9"
            for corner in (
                "Clase real",
                "y_test",
                "Real↓ Predicho→",
                "Predicho→ Real↓",
                "→ Predicho ↓ Real",
                "Predicción →",
                "Predicho (columnas) / Real (filas)",
                "Columnas: predicción",
                "Real → Predicho",
                "Predicho ->",
                "Predicted (cols)",
                "Real ↓ Predicho",
                "Clase \\ Prediction (Clase)",
            )
        ],
        "Pronosticado;no;si / no;8;1 / si;2;9",
        "Columnas: real;no;si / no;8;1 / si;2;9",
        "Matriz (filas = predicción, columnas = real);; / ;no;si / no;8;1 / si;2;9",
        "Actual     no  si / Predicted         / no          8   1 / si          2   9",
        "pred  no  si / real         / no     8   2 / si     1   9",
        "Survived  no  si / pred         / no     8   1 / si     2   9",
        "          Reference / Prediction no si /   no  8  1 /   si  2  9",
        "Real (horizontal);no;si / no;8;1 / si;2;9",
        *[
            f"{title};; / ;no;si / no;8;2 / si;1;9"
            for title in (
                "Tabla 3. Resultados del bosque",
                "Matriz de predicciones (filas: real)",
                "(rows=true cols=pred)",
                "Matriz del modelo (filas reales)",
                "Predicciones (filas reales)",
                "Predicciones: filas reales",
                "Real: filas Predicho: columnas",
            )
        ],
        *[
            f"{title};; / ;no;si / no;8;1 / si;2;9"
            for title in ("Eje X: real, eje Y: predicho", "Filas: modelo, columnas: experto")
        ],
        ";Valores reales; / ;no;si / no;8;1 / si;2;9",
        ";Observado no;Observado si / Pronosticado no;8;1 / Pronosticado si;2;9",
        ";no (real);si (real) / no;8;1 / si;2;9",
        ";falso;real / falso;8;2 / real;1;9",
        ";;Real; / ;;no;si / Predicción;no;8;1 / ;si;2;9",
        ";;Pronosticado;; / Observado;;No;Sí;Porcentaje correcto / Impago;No;8;2;80,0"
        " / ;Sí;1;9;90,0 / Porcentaje global;;;;85,0",
        "gato,perro,real / 8,2,gato / 1,9,perro",
        "0;1;predicción / 8;1;0 / 2;9;1",
        "gato;perro; / 8;2;gato / 1;9;perro",
        "gato,perro, / 8,2,gato / 1,9,perro",
        "=== Confusion Matrix === /  /  a b   <-- classified as /  8 2 | a = x y /  1 9 | b = z",
    ],
)
def test_a_matrix_is_read_in_its_orientation(read, content):
    data = read(content)
    assert cl.confusion_matrix(data.y_true, data.y_pred).counts.tolist() == [[8, 2], [1, 9]]
    assert "matriz de confusión" in data.summary[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",gato,perro / gato,0.8,0.2 / perro,0.1,0.9", "proporciones"),
        ("real,0,1 / 0,0.93,0.07 / 1,0.3,0.7", "proporciones"),
        ("real;a;b / a;93%;7% / b;30%;70%", "proporciones"),
        (";Enfermo;Sano / Test positivo;46;9 / Test negativo;20;125", "no nombran las mismas"),
        ("Predicho vs real,a,b / a,8,2 / b,1,9", "no bastan"),
        ("real,a,b,c / a,,, / b,1,9,1 / c,1,1,9", "vacía"),
        (",a,b / a,8, / b,1,9", "vacía"),
        (",Pred 1,Pred 2 / 0,9,1 / 1,2,3", "matriz de confusión"),
        (",a,b,c / a,8,2,1 / b,1,9,1 / d,1,1,1", "no nombran las mismas clases"),
        (",a,b / a,8,n/a / b,1,9", "Línea 2, columna «b».*no es un recuento"),
        *[
            (bare, "matriz de confusión, pero no nombra")
            for bare in (
                "gato,perro / 8,2 / 1,9",
                "pred_gato,pred_perro / .8,.2 / .1,.9",
                "0,1,2 / 5,1,0 / 1,7,2 / 2,0,9",
                "8,2 / 1,9",
                "8.0e+00 2.0e+00 / 1.0e+00 9.0e+00",
            )
        ],
        (",Total,a,b / a,10,8,2 / b,10,1,9 / c,3,1,2", "no es la suma"),
        (",a,b,Total / a,8,2,11 / b,1,9,10", "no es la suma"),
    ],
)
def test_a_matrix_needs_counts_that_add_up(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_matrix_whose_labels_disagree_is_refused(read):
    with pytest.raises(ValueError, match="se contradicen"):
        read("real,Real no,Real si / no,8,1 / si,2,9")
    with pytest.raises(ValueError, match="no bastan"):
        read("Predicción,, / ,no,si / no,8,1 / si,2,9")


@pytest.mark.parametrize(
    "content", ["Etiquetas de fila;a;b;Total general / a;8;;8 / b;1;;1", "real,a / a,8 / b,1"]
)
def test_cells_that_a_crosstab_leaves_out_are_zeros(read, content):
    data = read(content, rows="true")
    assert cl.confusion_matrix(data.y_true, data.y_pred).counts.tolist() == [[8, 0], [1, 0]]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("a,b / a,98,2 / b,40,60", "fila"),
        ("a,b,c / a,33,33,33 / b,5,90,5 / c,1,2,98", "fila"),
        ("a,b / a,98,40 / b,2,60", "columna"),
        ("a,b / a,92,7 / b,33,66", "fila"),
        ("a,b,c / a,66,16,16 / b,5,88,5 / c,0,0,100", "fila"),
    ],
)
def test_lines_of_a_hundred_may_be_percentages(read, body, line):
    with pytest.raises(ValueError, match=f"Cada {line} de la matriz suma 100.*--tal-cual"):
        read("," + body)
    upright, turned = (read(f"{corner},{body}") for corner in ("casos", "predicción (casos)"))
    assert upright.y_true.equals(read("," + body, as_is=True).y_true)
    assert sorted(upright.y_true) == sorted(turned.y_pred)


@pytest.mark.parametrize(
    "content",
    [
        "Matriz de los casos de prueba,, / real,a,b / a,86,14 / b,31,69",
        "% de casos,a,b / a,86,14 / b,31,69",
        "Matriz normalizada,, / real,a,b / a,55,9 / b,11,25",
        ",a,b,c / a,80,15,5 / b,0,0,0 / c,1,9,90",
    ],
)
def test_other_matrices_of_percentages(read, content):
    with pytest.raises(ValueError, match="matriz suma 100"):
        read(content)


def test_matrices_that_say_they_hold_counts(read):
    assert len(read("  a  b   <-- classified as /  88 12 |  a = 0 /  21 79 |  b = 1").y_true) == 200
    assert len(read("Matriz sin normalizar,, / real,a,b / a,55,9 / b,11,25").y_true) == 100


@pytest.mark.parametrize("corner", ["Modelo \\ Real", "Prueba/Referencia", "Test \\ Gold standard"])
def test_a_corner_may_name_only_the_columns(read, corner):
    assert read(f"{corner},1,0 / 1,70,26 / 0,39,165").y_true.sum() == 70 + 39


def test_two_matrices_in_one_file_are_refused_as_such(read):
    matrix = ",gato,perro / gato,8,2 / perro,1,9"
    with pytest.raises(ValueError, match="varias matrices"):
        read(f"Modelo A / {matrix} /  / Modelo B / {matrix}")


@pytest.mark.parametrize(
    "content",
    [
        *(
            f",gato,perro,{a} / gato,8,2,10 / perro,1,9,10 / {b},9,11,20"
            for a, b in [("Grand Total",) * 2, ("∑",) * 2, ("n", "n"), ("Total real", "Predichos")]
        ),
        ",gato,perro,Total fila / gato,8,2,10 / perro,1,9,10",
    ],
)
def test_totals_are_known_by_their_sums(read, content):
    assert cl.report(read(content)).matrix.counts.tolist() == [[8, 2], [1, 9]]


@pytest.mark.parametrize("cells", [(10, 11), (8, 10), (2, 1), (0.8, 0.91)])
def test_a_summary_beside_a_matrix_is_not_a_class(read, cells):
    with pytest.raises(ValueError, match="«otra» no parece una clase"):
        read(",a,b,otra / a,8,2,{} / b,1,10,{}".format(*cells))
    with pytest.raises(ValueError, match="«otra» no parece una clase"):
        read(",a,b / a,8,1 / b,2,10 / otra,{},{}".format(*cells))


def test_a_class_on_one_axis_is_kept(read):
    assert len(read(",a,b,pérdida total / a,8,2,3 / b,1,10,0").y_true) == 24
    assert len(read(",a,b,otra / a,8,2,2 / b,1,10,1", as_is=True).y_true) == 24


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"{corner};no;si / no;8;2 / si;1;9"
            for corner in (
                "Clasificador \\ Experto",
                "Resultado del modelo",
                "Test",
                "Survived",
                "row_0",
                "Row Labels",
                "Real vs Predicción",
                "label_prediction",
                "Churn_prediction",
                "← Real",
            )
        ),
        "Filas y columnas: predicción y real;; / ;no;si / no;8;2 / si;1;9",
        "Predicho vs real;; / ;no;si / no;8;2 / si;1;9",
        ",Survived,0,1 / 0,0,8,2 / 1,1,1,9",
        "   False  True  / False  8  2 / True  1  9",
        "no\tsi / no\t8\t2 / si\t1\t9",
        *(
            layout.format(";no;si / no;8;2 / si;1;9", text)
            for layout in ("{} / {}", "{1} / {0}")
            for text in (
                "Nota. Las columnas indican la clase real.;;",
                "Filas: resultado del test. Columnas: biopsia",
                "Random Forest;Diagnóstico real;",
                "Prueba;Enfermedad;",
                "Diagnóstico real;;",
                "Patrón de oro;;",
            )
        ),
        ";Experto; / ;no;si / no;8;2 / si;1;9",
        "real  no  si / no     8   2 / si     1   9",
        '"","no","si" / "no",8,2 / "si",1,9',
        '"no" "si" / "no" 8 2 / "si" 1 9',
    ],
)
def test_labels_that_may_turn_the_matrix_are_asked_about(read, content):
    with pytest.raises(ValueError, match=r"--filas real.*--filas prediccion"):
        read(content)
    assert cl.report(read(content, rows="true")).matrix.counts.tolist() == [[8, 2], [1, 9]]
    assert cl.report(read(content, rows="pred")).matrix.counts.tolist() == [[8, 1], [2, 9]]


def test_rows_only_makes_sense_for_a_matrix(read):
    with pytest.raises(ValueError, match="es para una matriz"):
        read("real,pred / a,a / b,a", rows="pred")
    with pytest.raises(ValueError, match="rows='real' no existe"):
        read(",a,b / a,8,2 / b,1,9", rows="real")


@pytest.mark.parametrize(
    "content",
    [
        ",X0,X1 / 0,50,10 / 1,5,35",
        ";;pred;;Total / ;;no;si; / real;no;50;10;60 / ;si;5;35;40 / Total;;55;45;100",
        "Clase predicha  no  si / Clase real / no  50  10 / si  5  35",
    ],
)
def test_a_matrix_that_is_not_recognised_is_told_how_to_look(read, content):
    with pytest.raises(ValueError, match="Si es una matriz de confusión"):
        read(content)


LAYOUTS = {
    "plain": lambda table: table,
    "prefixed columns": lambda table: table.add_prefix("pred_"),
    "prefixed axes": lambda table: table.add_prefix("Pred ").add_prefix("Real ", axis=0),
    "with an index": lambda table: table.rename_axis("real").reset_index(),
    "turned, with an index": lambda table: table.T.rename_axis("pred").reset_index(),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("classes", [(0, 1), (1, 2), (0, 1, 2), ("a", "b", "c")])
def test_small_counts_are_never_taken_for_classes(read, layout, classes):
    rng, k = np.random.default_rng(0), len(classes)
    for _ in range(25):
        counts = rng.integers(3, size=(k, k)) + np.diag(rng.choice([1, 2, 20], size=k))
        data = read(layout(pd.DataFrame(counts, classes, classes)).to_csv())
        assert cl.confusion_matrix(data.y_true, data.y_pred).counts.tolist() == counts.tolist()


def test_cases_made_of_words_are_never_taken_for_a_matrix(read):
    rng = np.random.default_rng(0)
    for n in rng.integers(5, 30, size=40):
        frame = pd.DataFrame(rng.choice(["si", "no"], size=(n, 3)), columns=["real", "lr", "knn"])
        frame.loc[:1, "real"] = ["si", "no"]
        assert read(frame.to_csv(index=False)).y_true.tolist() == frame["real"].tolist()
