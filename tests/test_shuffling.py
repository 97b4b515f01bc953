import numpy as np
import pytest

import course_lib as cl
from course_lib.shuffling import Shuffler


def test_each_group_gets_the_labels_of_one_group_whatever_their_sizes():
    codes, groups = np.array([0, 2, 1, 2, 3, 3, 3]), np.array([0, 1, 0, 1, 2, 2, 2])
    shuffler, rng = Shuffler(codes, groups), np.random.default_rng(0)
    largest = set()
    for _ in range(100):
        shuffled = shuffler.shuffle(rng)
        assert sorted(sorted(set(shuffled[groups == g])) for g in range(3)) == [[0, 1], [2], [3]]
        largest.add("".join(map(str, shuffled[groups == 2])))
    assert largest == {"010", "101", "222", "333"}
    assert shuffler.all_others(10**6) is None


@pytest.mark.parametrize("stray", [False, True])
@pytest.mark.parametrize(
    ("classes", "stuck"), [("01", True), ("00111", True), ("0000001", True), ("000111", False)]
)
def test_a_few_groups_of_one_class_cannot_be_shuffled(classes, stuck, stray):
    groups = np.repeat(np.arange(len(classes)), 50 + np.arange(len(classes)))
    codes = np.array(list(classes), dtype=int)[groups]
    codes[0] = stray
    assert ("más grupos" in (Shuffler(codes, groups).obstacle or "")) == stuck


def test_rows_and_mixed_groups_can_always_be_shuffled():
    codes = np.array([0, 1, 0, 1])
    assert Shuffler(codes, None).obstacle is None
    assert Shuffler(codes, np.array([0, 0, 1, 1])).obstacle is None


def test_all_arrangements_are_listed_only_when_they_fit():
    shuffler = Shuffler(np.array([0, 1, 1, 2]), None)
    others = {tuple(codes) for codes in shuffler.all_others(11)}
    assert len(others) == 11
    assert (0, 1, 1, 2) not in others
    assert {tuple(sorted(codes)) for codes in others} == {(0, 1, 1, 2)}
    assert shuffler.all_others(10) is None


@pytest.mark.parametrize("metric", [cl.accuracy, cl.f1])
def test_favouring_the_class_with_larger_groups_is_not_skill(metric):
    ill = np.arange(40) % 2
    groups = np.repeat(np.arange(40), 8 + 12 * ill)
    luck = np.random.default_rng(0).random(len(groups))

    def pvalue(predicted):
        cm = cl.confusion_matrix(ill[groups], 1 * predicted, groups=groups)
        return cl.chance_test(cm, metric, n_permutations=199, rng=0).pvalue

    assert pvalue(luck < 0.8) > 0.05 > pvalue(luck < 0.4 + 0.4 * ill[groups])
