import io
import warnings

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import course_lib as cl
from course_lib import plots

ODD = ["$x^$", "_otro"]
TRUE, SCORES = np.array(ODD)[[0, 0, 1, 0, 1, 1]], [0.9, 0.7, 0.7, 0.4, 0.3, 0.1]
SWEEP = cl.threshold_sweep(TRUE, SCORES, positive=ODD[0])
BINS = cl.reliability_bins(TRUE, SCORES, positive=ODD[0], n_bins=2)
NULL = cl.PermutationResult(0.9, np.array([3, 4, 4, 5, 7]) / 10, metric=ODD[0])

DRAWINGS = {
    "matrix": lambda ax: plots.confusion_matrix(SWEEP.at(0.5), ax=ax),
    "many classes": lambda ax: plots.confusion_matrix(cl.ConfusionMatrix(np.eye(100)), ax=ax),
    "roc": lambda ax: plots.roc_curve(SWEEP, label=ODD[0], ax=ax),
    "pr": lambda ax: plots.precision_recall_curve(SWEEP, label=ODD[0], ax=ax),
    "threshold": lambda ax: plots.threshold_curve(SWEEP, cl.f1, positive=ODD[0], ax=ax),
    "histogram": lambda ax: plots.score_histogram(TRUE, SCORES, positive=ODD[0], ax=ax),
    "reliability": lambda ax: plots.reliability_diagram(BINS, label=ODD[0], ax=ax),
    "decision": lambda ax: plots.decision_curve(SWEEP, label=ODD[0], ax=ax),
    "null": lambda ax: plots.null_distribution(NULL, ax=ax),
    "intervals": lambda ax: plots.intervals({ODD[0]: cl.proportion_interval(3, 9)}, ax=ax),
}


@pytest.fixture
def ax():
    return Figure().subplots()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_plot_renders_odd_labels_on_the_given_axes_and_changes_no_settings(name, ax):
    before = mpl.rcParams.copy()
    assert DRAWINGS[name](ax) is ax
    ax.figure.savefig(io.BytesIO())
    assert ax.get_xlabel()
    assert dict.items(mpl.rcParams) == dict.items(before)


@pytest.mark.parametrize(
    "plot", [plots.roc_curve, plots.precision_recall_curve, plots.reliability_diagram]
)
def test_a_curve_takes_rows_and_line_options(plot, ax):
    ready = BINS if plot is plots.reliability_diagram else SWEEP
    binning = {"n_bins": 2} if ready is BINS else {}
    plot(TRUE, SCORES, pos_label=ODD[0], c="red", lw=4, ls=":", ax=plot(ready, ax=ax), **binning)
    _, first, second = ax.lines
    np.testing.assert_array_equal(first.get_xydata(), second.get_xydata())
    assert (second.get_color(), second.get_linewidth(), second.get_linestyle()) == ("red", 4, ":")
    with pytest.raises(TypeError, match="colour= no existe"):
        plot(ready, colour="red", ax=ax)
    with pytest.raises(TypeError, match="Sobra positive"):
        plot(ready, positive=ODD[1], ax=ax)


def test_the_options_of_the_metric_and_of_the_line_are_told_apart(ax):
    def scaled(cm, *, alpha):
        return alpha * cl.recall(cm)

    (line,) = plots.threshold_curve(SWEEP, scaled, alpha=3, color="red", ax=ax).lines
    assert (line.get_ydata().max(), line.get_color(), line.get_alpha()) == (3, "red", None)


def test_the_decision_curve_cuts_and_prices_at_the_same_threshold(ax):
    everyone, _, model = plots.decision_curve(SWEEP, up_to=0.5, ax=ax).lines
    np.testing.assert_allclose(everyone.get_ydata()[[0, -1]], [3 / 6, 0])
    np.testing.assert_allclose(model.get_ydata()[[0, -1]], [3 / 6, (2 - 1) / 6])
    with pytest.raises(ValueError, match="probabilidades"):
        plots.decision_curve([0, 1], [-2, 3], ax=ax)


def test_a_matrix_is_drawn_from_its_rows(ax):
    plots.confusion_matrix([0, 0, 1], [0, 1, 1], labels=[1, 0], cmap="gray", ax=ax)
    assert [(t.get_text(), t.get_color()) for t in ax.texts[:2]] == [("1", "black"), ("0", "white")]


@pytest.mark.parametrize("names", [[*DRAWINGS][:4], [*DRAWINGS][-4:]])
def test_legends_stay_inside_their_axes_in_a_panel(names):
    figure = Figure(layout="constrained")
    panel = figure.subplots(2, 2).flat
    drawn = [DRAWINGS[name](ax) for name, ax in zip(names, panel, strict=True)]
    figure.draw_without_rendering()
    for ax in filter(Axes.get_legend, drawn):
        box = ax.get_legend().get_window_extent()
        assert ax.bbox.padded(1).count_contains(box.corners()) == 4


def test_the_truth_is_in_the_rows(ax):
    plots.confusion_matrix(cl.ConfusionMatrix([[12, 3], [0, 0]]), normalize="true", ax=ax)
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "0.80", (1, 0): "0.20", (0, 1): "—", (1, 1): "—"}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Clase predicha", "Clase real")


@pytest.mark.parametrize(
    ("plot", "area"),
    [(plots.roc_curve, cl.roc_auc), (plots.precision_recall_curve, cl.average_precision)],
)
def test_curves_share_one_chance_line_and_quote_their_area(plot, area, ax):
    plot(SWEEP, ax=plot(SWEEP, label="_otro", ax=ax))
    chance, first, second = legend(ax)
    assert chance.startswith("azar")
    assert "_otro" in first
    assert second.endswith(f"{area(TRUE, SCORES, positive=ODD[0]):.3f}")


def test_each_possible_value_gets_its_own_bar(ax):
    bars = plots.null_distribution(NULL, ax=ax).patches
    assert [bar.get_height() for bar in bars] == [1, 2, 1, 0, 1]
    assert [bar.get_center()[0] for bar in bars] == pytest.approx([0.3, 0.4, 0.5, 0.6, 0.7])


@pytest.mark.parametrize("name", ["猫", "ねこ", "𝔸"])
def test_a_name_in_another_script_never_comes_out_as_boxes(name, ax):
    """Haya o no una fuente que lo tenga. La «𝔸» está en las STIX, que vienen con Matplotlib."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        plots.confusion_matrix([name, "b"], [name, "b"], ax=ax).figure.savefig(io.BytesIO())
    assert not [warning for warning in caught if "Glyph" in str(warning.message)]
    assert ax.get_yticklabels()[1].get_text().startswith((name, f"[U+{ord(name[0]):04X}]"))


def test_a_character_that_no_font_has_shows_its_code_and_says_why(ax):
    with pytest.warns(UserWarning, match="ninguna fuente instalada"):
        plots.roc_curve(SWEEP, label="a\U000e0fff", ax=ax)
    assert legend(ax)[1].startswith("a[U+E0FFF]")


@pytest.mark.parametrize("prevalence", [0.002, 0.5])
@pytest.mark.parametrize(
    ("plot", "area"),
    [(plots.roc_curve, cl.roc_auc), (plots.precision_recall_curve, cl.average_precision)],
)
def test_a_long_curve_is_drawn_with_few_points_and_keeps_its_area(plot, area, prevalence, ax):
    rng = np.random.default_rng(0)
    true = rng.random(200_000) < prevalence
    scores = 2 * true + rng.normal(size=len(true))
    scores[abs(scores - 1.5) < 0.3] = 1.5  # un gran empate
    x, y = plot(true, scores, ax=ax).lines[-1].get_data()
    drawn = np.trapezoid(y, x) if area is cl.roc_auc else np.diff(x) @ y[1:]
    assert len(x) < 25_000
    assert drawn == pytest.approx(area(true, scores), abs=2e-4)
    assert legend(ax)[-1].endswith(f"{area(true, scores):.3f}")


def test_the_threshold_of_a_histogram_takes_line_options(ax):
    (line,) = plots.score_histogram(TRUE, SCORES, positive=ODD[0], threshold=0.5, lw=3, ax=ax).lines
    assert (line.get_linewidth(), line.get_label()) == (3, "umbral 0.5")


@pytest.mark.parametrize("plot", [plots.roc_curve, plots.precision_recall_curve])
def test_curves_on_the_same_axes_differ_without_colour(plot, ax):
    for name, style in {"a": {}, "b": {}, "c": {"linestyle": "-"}}.items():
        plot([0, 1, 0, 1], [0.1, 0.4, 0.5, 0.9], label=name, ax=ax, **style)
    assert [line.is_dashed() for line in ax.lines[1:]] == [False, True, False]


def test_reliability_lines_differ_without_colour_and_obey_the_marker_size():
    true, p = [0, 1, 0, 1], np.array([0.1, 0.9, 0.4, 0.6])
    ax = cl.plots.reliability_diagram(true, p, label="a")
    cl.plots.reliability_diagram(true, p**2, label="b", ms=3, ax=ax)
    _, first, second = ax.lines
    assert first.get_linestyle() != second.get_linestyle()
    assert ax.collections[-1].get_sizes().max() == pytest.approx(9)
