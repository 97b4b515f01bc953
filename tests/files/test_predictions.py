import io
import zipfile

import openpyxl
import pytest

import course_lib as cl
from course_lib.files import limits

ROWS = [
    ("dañado", "dañado", "0.87"),
    ("sano", "sano", "0.1"),
    ("sano", "dañado", "0.577"),
    ("dañado", "sano", "0.3"),
]
HEADER = ("real", "predicción", "probabilidad")


def table(rows=ROWS, header=HEADER, sep=",", end="\n"):
    return "".join(sep.join(row) + end for row in [header, *rows])


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


SPANISH = table(sep=";", end="\r\n").replace(".", ",")
CELLS = [HEADER, *[(real, predicted, float(p)) for real, predicted, p in ROWS]]
PERCENT = [(*row[:2], p) for row, p in zip(ROWS, ["87", "10", "57,7", "30"], strict=True)]
SAME = {
    "plain": table(),
    "cp1252": SPANISH.encode("cp1252"),
    "bom": SPANISH.encode("utf-8-sig"),
    "utf16": table(sep="\t").encode("utf-16"),
    "utf16-be": ("\ufeff" + table(sep="\t")).encode("utf-16-be"),
    "cr": table(end="\r"),
    "cr-title": "Título\r\r" + table([("", *row) for row in ROWS], ("nota", *HEADER), end="\r"),
    "decomposed": table().replace("ñ", "n\u0303").replace("ó", "o\u0301"),
    "percent": table([(a, b, f"{p}\u00a0%") for a, b, p in PERCENT], sep=";"),
    "percent-header": table(PERCENT, (*HEADER[:2], "Probabilidad (%)"), sep=";"),
    "quoted-comma": table([(a, b, f'"{p.replace(".", ",")}"') for a, b, p in ROWS]),
    "title": "Clase, modelo y resultados\nEtiqueta;v2\n;;\n" + SPANISH,
    "fence": f"```csv\n{table()}```\n",
    "sep-line": "sep=;\n" + SPANISH,
    "empty-rows": SPANISH.replace("\r\n", "\r\n;;\r\n  \r\n\r\n"),
    "index": table([(str(i), *row) for i, row in enumerate(ROWS)], ("", *HEADER)),
    "trailing-separator": table(end=",\n"),
    "padding": table(sep=" , "),
    "english": table(header=("True Label", "Y_PRED", "y_score")),
    "capitals": table(header=("CLASE REAL", "Prediccion", "PROB.")),
    "reversed": table([row[::-1] for row in ROWS], HEADER[::-1]),
    "xlsx": workbook(datos=CELLS),
    "xlsx-offset": workbook(
        notas=[["Léeme"]], datos=[["Título"], [], *[[None, *r] for r in CELLS]]
    ),
    "xlsx-text": workbook(datos=[HEADER, *[(a, b, f"{p}%") for a, b, p in PERCENT]]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_reads_the_same(read, form):
    data = read(SAME[form])
    assert data.y_true.tolist() == ["dañado", "sano", "sano", "dañado"]
    assert data.y_pred.tolist() == ["dañado", "sano", "dañado", "sano"]
    assert data.scores.tolist() == [0.87, 0.1, 0.577, 0.3]


@pytest.mark.parametrize(
    "label", ["Sí", "ÁÉÍÓÚ", "猫", "кот", "👩‍💻 ✅", "5 µm, 3 ℃", "a\tb", "¿ñ?"]
)
def test_utf8_labels_survive(read, label):
    assert read(f"real;pred\n{label};{label}\nNo;No\n").y_true.tolist() == [label, "No"]


def test_notes_say_what_was_used_and_skipped(read):
    data = read("Título\nid,real,pred,confianza\n1,a,a,0.9\n2,b,a,0.6\n")
    assert data.scores is None
    assert data.notes == (
        "Columnas usadas: «real» para la clase real; «pred» para la predicción.",
        "La cabecera está en la línea 2; lo anterior no se ha leído.",
        "Columnas sin usar: «id» y «confianza».",
    )


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["NA", "None", "nan", "null"], ["NA", "None", "nan", "null"]),
        (["01", "1", "1.0"], ["01", "1", "1"]),
        (["1", "1.0", "0,0", "-1", "1.000000000000000000e+00"], [1, 1, 0, -1, 1]),
        (["VERDADERO", "FALSO"], [True, False]),
        (["verdadero", "falso"], ["verdadero", "falso"]),
        (["1.1", "1.10", "1E5"], ["1.1", "1.10", "1E5"]),
        (["real", "falso"], ["real", "falso"]),
    ],
)
def test_labels_keep_their_meaning(read, cells, expected):
    found = read(table([(cell, cell) for cell in cells], HEADER[:2], sep=";")).y_true.tolist()
    assert found == expected
    assert type(found[0]) is type(expected[0])


def test_numbers_and_booleans_of_a_workbook_are_classes(read):
    data = read(workbook(h=[("real", "pred"), (1, True), (0.0, "1"), ("0", False)]))
    assert (data.y_true.tolist(), data.y_pred.tolist()) == ([1, 0, 0], [1, 1, 0])


def test_a_misspelt_prediction_is_its_class_and_is_reported(read):
    data = read("real,pred\nSí,si\nmuy mal,MUY  MAL\n")
    assert data.y_pred.tolist() == ["Sí", "muy mal"]
    assert "«si» como «Sí»" in data.notes[-1]
    assert data.label("SI") == "Sí"


TWO_SPELLINGS = "real,pred\nsi,si\nSí,Sí\nSí,No\nNo,No\n"


def test_two_spellings_can_be_merged_or_kept(read):
    assert read(TWO_SPELLINGS, spellings="merge").y_true.tolist() == ["Sí", "Sí", "Sí", "No"]
    assert read(TWO_SPELLINGS, spellings="keep").y_true.tolist() == ["si", "Sí", "Sí", "No"]


@pytest.mark.parametrize("pattern", ["p_{}", "P({})", "{}", "Probabilidad de {}", ".pred_{}"])
def test_class_columns_are_matched_by_name(read, pattern):
    header = ("real", *map(pattern.format, ["MEDIO", "muy_alto", "bajo"]))
    rows = [(name, "0.2", "0.7", "0.1") for name in ("bajo", "medio", "muy alto")]
    scores = read(table(rows, header)).scores
    assert scores.iloc[0].to_dict() == {"medio": 0.2, "muy alto": 0.7, "bajo": 0.1}


def test_a_class_without_cases_keeps_its_column(read):
    assert list(read("y,p_0,p_1,p_2\n0,.2,.1,.7\n1,.1,.8,.1\n").scores) == [0, 1, 2]


def test_a_lone_column_keeps_the_class_it_names(read):
    assert read("real,prob_sano\nsano,0.9\nmal,0.2\n").scores.to_dict("list") == {
        "sano": [0.9, 0.2]
    }


TWO_MODELS = "real,pred,prob,pred_b,prob_b,casa\n0,0,.1,1,.6,x\n1,1,.8,1,.9,y\n"


def test_second_model_and_groups(read):
    data = read(TWO_MODELS, groups="CASA")
    assert (data.y_pred_b.tolist(), data.scores_b.tolist()) == ([1, 1], [0.6, 0.9])
    assert data.groups.tolist() == ["x", "y"]


def test_choosing_one_model_does_not_borrow_the_scores_of_another(read):
    data = read(TWO_MODELS, y_pred="pred_b")
    assert (data.y_pred.tolist(), data.scores.tolist(), data.scores_b) == ([1, 1], [0.6, 0.9], None)
    assert read(TWO_MODELS.replace("pred_b", "red"), y_pred="red").scores is None


def test_a_sheet_can_be_chosen(read):
    book = workbook(uno=CELLS, dos=CELLS[:3])
    assert len(read(book, sheet="DOS").y_true) == 2


def with_cell(column, value):
    rows = [list(row) for row in ROWS]
    rows[2][column] = value
    return table(rows, sep=";")


REFUSED = [
    (with_cell(0, ""), {}, "Línea 4, columna «real»: la celda está vacía"),
    (with_cell(1, " "), {}, "Línea 4, columna «predicción»: la celda está vacía"),
    (with_cell(2, ""), {}, "Línea 4, columna «probabilidad»: la celda está vacía"),
    (with_cell(1, "#N/D"), {}, "Línea 4, columna «predicción».*error de la hoja"),
    (with_cell(0, "\x1b[31msano"), {}, "Línea 4, columna «real».*de control"),
    *[
        (with_cell(2, text), {}, "Línea 4, columna «probabilidad».*no es un número")
        for text in ("#¡VALOR!", "nan", "inf", "1e999", "aprox. 0,5", "1.234,5", "0_1")
    ],
    (workbook(h=[(*HEADER[:2], "prob (%)"), *CELLS[1:]]), {}, "quita el % del nombre"),
    (with_cell(2, "1 234,5"), {}, "Línea 4.*Quita el separador de millares"),
    (with_cell(2, "57"), {}, "Línea 4.*no está entre 0 y 1"),
    ("real;score\na;0,5\nb;1.234\n", {}, "Línea 3.*decimales o millares"),
    ('real,pred,nota\na,a,"x\ny"\n\nb,,z\n', {}, "Línea 5, columna «pred»"),
    ("real,prob\na,0,9\n", {}, "Línea 2: tiene 3 campos"),
    ("real,prob,\na,0,9,\n", {}, "Línea 2: tiene 4 campos"),
    ("real,pred\na,a\nb\n", {}, "Línea 3, columna «pred»"),
    ('real,pred\na,a\nb,"b\na,a\n', {}, "Línea 3: hay unas comillas"),
    ('real,pred\na,"a\nb,b"\n', {}, "Línea 2.*se tragan"),
    ("real,score\na,1\nb,2\nTotal,3\n", {}, "Línea 4.*totales"),
    ("real,pred\na,a\nreal,pred\nb,b\n", {}, "Línea 3.*repetida"),
    (
        workbook(h=[[], *CELLS, ("sano", "#N/A", 0.1)]),
        {},
        "Hoja «h», línea 7, columna «predicción»",
    ),
    (workbook(h=[*CELLS, ("sano", "sano", True)]), {}, "línea 6.*no es un número"),
    (workbook(uno=CELLS, dos=CELLS), {}, "«uno» y «dos».*--hoja"),
    (workbook(uno=CELLS), {"truth": workbook(uno=CELLS, dos=CELLS)}, "reales.*archivo aparte"),
    (workbook(uno=CELLS), {"sheet": "tres"}, "ninguna hoja «tres».*«uno»"),
    (workbook(uno=CELLS)[:900], {}, "no es un XLSX válido"),
    (workbook(uno=[]), {}, "ninguna tabla"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", {}, "XLS antiguo"),
    (b"\x89PNG\x81\x8d\x00\xff", {}, "no es texto"),
    ("", {}, "está vacío"),
    ("real,pred\n", {}, "ninguna fila"),
    ("uno;dos\na;a\n", {}, "--real.*«uno» y «dos»"),
    ("real,edad\na,0.5\nb,0.7\n", {}, "--prediccion.*--probabilidad.*«edad»"),
    ("real,y_true,pred\na,a,a\n", {}, "Varias columnas.*--real"),
    ("real,p_a,prob\na,.1,.2\nb,.3,.4\n", {}, "Varias columnas.*--probabilidad"),
    ("real,p_a,p_b\na,.1,.2\nb,.3,.4\nc,.1,.1\n", {}, "Línea 4.*«c» no tiene columna"),
    ("real,u,v\na,.1,.9\nb,.3,.7\n", {"scores": ["u", "v"]}, "una a una"),
    (table(), {"y_true": "verdad"}, "ninguna columna «verdad».*«real»"),
    (table(), {"y_true": "real", "y_pred": "real"}, "la misma columna"),
    ("real,pred\n1,0.83\n0,0.2\n", {}, "Línea 2.*parece una probabilidad"),
    ("real,pred\nSí,1\nNo,0\n", {}, "no comparte ninguna clase"),
    (TWO_SPELLINGS, {}, "«Sí» y «si».*--grafias unir.*--grafias separar"),
    (TWO_SPELLINGS + "No,SI\n", {"spellings": "keep"}, "Línea 6.*«SI» puede ser"),
    (table(), {"spellings": "unir"}, "merge"),
    (table([(f"id{i}", "a") for i in range(5001)], HEADER[:2]), {}, "identificador.*--real"),
]


@pytest.mark.parametrize(("content", "options", "message"), REFUSED, ids=[r[2] for r in REFUSED])
def test_bad_files_name_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_FILE_BYTES", table()),
        ("MAX_ROWS", table()),
        ("MAX_SCORES", table()),
        ("MAX_UNPACKED_BYTES", workbook(h=CELLS)),
    ],
    ids=["bytes", "rows", "scores", "unpacked"],
)
def test_limits(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(ValueError, match="límite"):
        read(content)


def test_another_kind_of_zip_is_refused(read):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("datos.csv", table())
        archive.writestr("otros.csv", table())
    with pytest.raises(ValueError, match="un ZIP con un solo archivo"):
        read(content.getvalue())


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(ValueError, match="No existe"):
        cl.read_predictions(tmp_path / "nada.csv")
    with pytest.raises(ValueError, match="es una carpeta"):
        cl.read_predictions(tmp_path)


def test_rows_stay_aligned_across_blocks(read):
    rows = [(str(i % 7), str(i % 7)) for i in range(60_000)]
    data = read(table(rows, ("real", "score")))
    assert len(data.y_true) == 60_000
    assert (data.y_true == data.scores).all()


@pytest.mark.parametrize("name", ["probabilidad%", "% probabilidad", "Prob [%]", "p_sano_%"])
def test_a_percent_sign_in_the_name_announces_percentages(tmp_path, name):
    path = tmp_path / "datos.csv"
    path.write_text(f"real;{name}\nsano;90\nenfermo;0,5\n", encoding="utf-8")
    assert cl.read_predictions(path).scores.to_numpy().ravel().tolist() == [0.9, 0.005]


@pytest.mark.parametrize("row", [",sano,0.2", "sano,sano,", "sano,sano,n/a"])
def test_a_missing_value_warns_that_deleting_the_row_biases_the_result(tmp_path, row):
    path = tmp_path / "datos.csv"
    path.write_text(f"{table()}{row}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"Línea 6, .* sesga el resultado"):
        cl.read_predictions(path)
