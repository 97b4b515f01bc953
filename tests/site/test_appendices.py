"""La portada y los apéndices generados dicen lo mismo que ``course_lib``."""

import re
from xml.etree import ElementTree

import pytest

import course_lib as cl
from book._ext import generated, reference
from tests.site.audits import ENGLISH
from tests.site.pages import ROOT, read_page

MODULES = [cl, *reference.SUBPACKAGES.values()]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_reference_has_every_public_name(site_dir, module):
    page = read_page(site_dir, "book/apendices/api")
    public = [name for name in module.__all__ if callable(getattr(module, name))]
    assert public
    for name in (f"{module.__name__}.{name}" for name in public):
        assert page.find("dt", id=name).text.strip().startswith(name.replace("course_lib", "cl"))
        assert page.select_one(f".autosummary a[href='#{name}']")


def test_the_reference_has_no_english_prose_or_addresses(site_dir):
    article = read_page(site_dir, "book/apendices/api").article
    assert "<function" not in article.text
    for code in article.select("pre, code, em, dt.sig"):
        code.decompose()
    assert ENGLISH.findall(article.text) == []


def test_an_entry_shows_the_call_without_types_and_its_example(site_dir):
    call = read_page(site_dir, "book/apendices/api").find("dt", id="course_lib.roc_auc")
    assert call.text.strip().startswith("cl.roc_auc(y_true, scores, *, positive=None, ")
    assert call.parent.pre.text.startswith(">>> roc_auc(")


def test_every_data_set_is_credited(site_dir):
    text = read_page(site_dir, "book/apendices/datos").article.text
    loaded = {load.__name__: load() for load in generated.loaders()}
    for name in set(cl.datasets.__all__) - {"Dataset"}:
        assert f"cl.datasets.{name}()" in text
    assert len(loaded) >= 7
    for data in loaded.values():
        assert data.credit in text


def test_the_landing_page_shows_the_running_example():
    table = cl.datasets.screening()
    cm = cl.confusion_matrix(table["real"], table["predicción"], labels=["enfermo", "sano"])
    tp, fn, fp, tn = cm.counts.ravel().tolist()
    drawing = ElementTree.parse(ROOT / "book" / "_static" / "portada.svg")
    for cell, count in {"vp": tp, "fn": fn, "fp": fp, "vn": tn}.items():
        group = drawing.find(f".//*[@id='{cell}']")
        assert len(group.findall("{*}circle")) == int(group.findtext("{*}text").split()[0]) == count
    opening = (ROOT / "book" / "index.md").read_text(encoding="utf-8").partition("**[")[0]
    quoted = [int(number) for number in re.findall(r"\d+", opening)]
    assert quoted == [tp + fn, tp, fn, fp + tn, tn, fp, tp + tn, len(table), fp + tn, tp + fp, fp]
