import dataclasses
import re

import pytest

import course_lib as cl
from course_lib.inference import McNemarResult
from course_lib.methods import METHODS


def test_a_narrow_interval_does_not_look_like_a_point():
    assert "[0.79975, 0.80025]" in repr(cl.proportion_interval(8_000_000, 10_000_000))


def test_results_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        cl.proportion_interval(37, 38).low = 0


def test_a_label_stays_text_in_html():
    cm = cl.ConfusionMatrix([[5, 1], [1, 5]], labels=["<b>", "sano"])
    assert "«&lt;b&gt;»" in cl.interval(cm, cl.recall, positive="<b>", rng=0)._repr_html_()


def test_only_an_interval_around_zero_is_called_inconclusive():
    assert "No concluyente" in repr(cl.Comparison(0.9, 0.8, -0.1, 0.3, 0.3, "delong"))
    assert "No concluyente" not in repr(cl.Comparison(0.9, 0.8, 0.05, 0.15, 0.001, "delong"))


def test_an_interval_holds_its_limits():
    found = cl.Interval(0.9, 0.8, 0.95, "wilson")
    assert [value in found for value in (0.79, 0.8, 0.95, 0.96)] == [False, True, True, False]


@pytest.mark.parametrize("limits", [(0, 0.2), (-0.2, 0)])
def test_an_interval_that_touches_zero_is_inconclusive(limits):
    assert "No concluyente" in repr(cl.Comparison(0.9, 0.8, *limits, 0.06, "bootstrap"))


@pytest.mark.parametrize(("method", "shown"), [("exact", False), ("chi2", True)])
def test_only_a_chi_squared_test_shows_its_statistic(method, shown):
    assert ("4.500" in repr(McNemarResult(7, 1, 4.5, 0.03, method))) == shown


def test_a_format_applies_to_the_value_and_its_limits():
    found = cl.proportion_interval(12, 15)
    assert (f"{found:.2f}", f"{found:.0%}") == ("0.80 [0.52, 0.96]", "80% [52%, 96%]")
    assert f"{found}" == repr(found)
    assert f"{cl.Comparison(0.9, 0.8, -0.1, 0.3, 0.3, 'delong'):+.1f}" == "+0.1 [-0.1, +0.3]"
    assert f"{cl.interval(cl.ConfusionMatrix([[3, 0], [2, 0]]), cl.precision):.2f}" == "no definida"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_can_be_cited(method):
    found = cl.Interval(0.9, 0.8, 0.95, method)
    assert found.reference in repr(found)
    assert found.reference.startswith("adaptado de") == METHODS[method].adapted
    for cited, entry in zip(METHODS[method].works, found.bibliography, strict=True):
        first_author, *_, year = cited.split()
        assert re.match(rf"{first_author}, [A-Z]\.[^(]* {re.escape(year)}\. ", entry)


def test_a_test_that_rejects_is_conclusive_even_if_the_interval_reaches_zero():
    found = cl.Comparison(0.9, 0.8, -0.01, 0.2, 0.03, "permutation")
    assert found.conclusive
    assert "La prueba halla una diferencia" in repr(found)
