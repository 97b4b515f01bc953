import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest

import course_lib as cl
from course_lib.files import formats, grids, limits

FRAME = pd.DataFrame(
    {"real": ["sí", "NA", "sí"], "pred": ["sí", "NA", "NA"], "prob": [0.1 + 0.2, 1e-20, 0.5]}
)
CSV = FRAME.to_csv(index=False).encode()
JSONL = "\n".join(
    f'{{"real": "{real}", "pred": "{predicted}", "prob": {p!r}}}'
    for real, predicted, p in FRAME.itertuples(index=False)
)


def zipped(content):
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("datos.csv", content)
        archive.writestr("__MACOSX/._datos.csv", "")
    return result.getvalue()


FORMS = {
    "gzip": gzip.compress(CSV, mtime=0),  # sin la hora, que cambiaría el nombre de una prueba
    "bz2": bz2.compress(CSV),
    "xz": lzma.compress(CSV),
    "zip": zipped(CSV),
    "jsonl": JSONL + "\n\n",
    "jsonl-gzip": gzip.compress(JSONL.encode("utf-8-sig")),
    "json": "[\n" + JSONL.replace("\n", ",\n") + "]",
    "parquet": FRAME.to_parquet(),
}


def assert_is_the_frame(data):
    found = [data.y_true.tolist(), data.y_pred.tolist(), data.scores.tolist()]
    assert found == FRAME.to_numpy().T.tolist()


@pytest.mark.parametrize("form", FORMS)
def test_every_format_reads_the_same(read, form):
    assert_is_the_frame(read(FORMS[form]))


def test_a_file_long_enough_to_show_progress_reads_the_same(read, monkeypatch):
    monkeypatch.setattr(grids, "_SLOW_BYTES", 0)
    data = read("Título\nreal,pred\n" + "ñandú,ñu\nñu,ñu\n" * 120_000)
    assert data.y_true.tolist() == ["ñandú", "ñu"] * 120_000


def test_open_files(tmp_path):
    assert_is_the_frame(cl.read_predictions(io.StringIO(CSV.decode())))
    assert cl.read_predictions(io.BytesIO(FORMS["gzip"])).path is None
    (path := tmp_path / "datos.csv").write_bytes(CSV)
    with path.open("rb") as file:
        assert cl.read_predictions(file).path == path
    with path.open(encoding="ascii") as file, pytest.raises(ValueError, match="codificación"):
        cl.read_predictions(file)
    with pytest.raises(ValueError, match="no un DataFrame"):
        cl.read_predictions(FRAME)


def test_nested_json_gives_one_probability_per_class(read):
    data = read(
        '{"real": "a", "prob": {"b": 0.2, "a": 0.8}} / {"real": "b", "prob": {"a": 0.4, "b": 0.6}}'
    )
    assert data.scores["a"].tolist() == [0.8, 0.4]


WEKA_CSV = """=== Predictions on test data ===

inst#,actual,predicted,error,distribution,
1,2:'tipo 2',2:tipo 2,,0.1,*0.9
2,1:bueno,2:tipo 2,+,0.4,*0.6
3,1:bueno,1:bueno,,*1,0

=== Summary ===
"""
WEKA_TEXT = """=== Predictions on test data ===

    inst#     actual  predicted error prediction
        1 2:tipo 2 2:tipo 2       0.9 
        2    1:bueno 2:tipo 2   +   0.6 
        3    1:bueno    1:bueno       1 
"""  # noqa: W291


def test_weka_numbers_its_classes_and_gives_a_confidence(read):
    for data in map(read, (WEKA_CSV, WEKA_TEXT)):
        assert data.y_true.tolist() == ["tipo 2", "bueno", "bueno"]
        assert data.y_pred.tolist() == ["tipo 2", "tipo 2", "bueno"]
    assert read(WEKA_CSV).scores["tipo 2"].tolist() == [0.9, 0.6, 0]
    assert read(WEKA_TEXT).scores is None


def test_a_row_of_spreadsheet_errors_is_not_an_empty_row(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["real", "pred"], ["a", "a"], ["#N/A", "#N/A"], ["b", "b"]):
        book.active.append(row)
    book.save(content)
    with pytest.raises(ValueError, match=r"línea 3.*error de la hoja"):
        read(content.getvalue())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FORMS["gzip"][:-9], "comprimido válido"),
        (b"PAR1...PAR1", "Parquet válido"),
        (JSONL + '\n\n{"real": "sí", "pred": null, "prob": 1}', "Línea 5, columna «pred».*vacía"),
        (JSONL + '\n{"real": null, "pred": null}', "Línea 4"),
        (JSONL + '\n{"real": ', "Línea 4: no es un objeto JSON"),
        (FRAME.assign(pred=["sí", None, "sí"]).to_parquet(), "Línea 2, columna «pred».*vacía"),
        (WEKA_CSV.replace("2,1:bueno", "2,?"), "Línea 5.*Weka"),
        (WEKA_TEXT.replace("1:bueno", "1:tipo 2"), "recortado"),
        (WEKA_CSV.replace("test data", "training data") + WEKA_CSV, "varias tablas"),
    ],
)
def test_broken_files_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_parquet_names_its_extra(read, monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match="extra «parquet»"):
        read(FORMS["parquet"])


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_the_size_limit_counts_the_unpacked_bytes(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(ValueError, match="límite"):
        read(pack(b"real,pred\n" + b"a,a\n" * 10_000))


def test_a_csv_needs_neither_calamine_nor_typer():
    code = (
        "import io, sys, course_lib as cl; cl.read_predictions(io.StringIO('real,pred\\n1,1'));"
        "assert not {'python_calamine', 'typer'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


#: Más de 5 MB: pandas lo parte en trozos, y deduce los tipos de cada uno por separado.
LARGE = "real,pred,prob,nota\r\n" + f"1,1,0.25,{'x' * 500}\r\n" * 12_000


def test_the_last_row_of_a_large_file_keeps_its_text(read):
    data = read(LARGE + '01,1,"0,5",,,,\r\n\r\n')
    assert (len(data.y_true), data.y_true.iloc[-1], data.scores.iloc[-1]) == (12_001, "01", 0.5)


@pytest.mark.parametrize(
    ("row", "message"), [("1,1,0,5,7", "5 campos"), ("1,,0.5,", "vacía"), ("1,NA,0.5,", "falta")]
)
def test_the_last_row_of_a_large_file_is_checked(read, row, message):
    with pytest.raises(ValueError, match=f"Línea 12002.*{message}"):
        read(LARGE + row)


def test_a_model_nested_in_a_json_is_not_left_out(read):
    content = '{"y_true": [0, 1, 1], "y_pred": [0, 1, 0], "base": {"y_pred": [1, 1, 1], "f1": 0.8}}'
    assert read(content).models["base"][0].tolist() == [1, 1, 1]
    with pytest.raises(ValueError, match=r"«base.y_pred» tiene 2 valores, y otras, 3"):
        read(content.replace("[1, 1, 1]", "[1, 1]"))


def test_each_probability_in_its_own_list(read):
    assert read('{"y_true": [0, 1], "y_prob": [[0.2], [0.9]]}').scores.tolist() == [0.2, 0.9]


def test_whole_lines_in_one_cell_are_named_as_the_cause(read):
    with pytest.raises(ValueError, match="cada línea ha quedado entera en una celda"):
        read('"real,pred" / "1,0" / "0,0"')
