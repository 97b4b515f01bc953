import time

import joblib
import numpy as np
import pytest

from course_lib.resampling.parallel import draw_seeds, run, run_first


def test_no_two_tasks_share_a_seed():
    assert len(set(draw_seeds(np.random.default_rng(0), 10_000))) == 10_000


@pytest.mark.parametrize("count", [0, 1, 17, 400])
def test_workers_return_every_result_in_order(count):
    with joblib.parallel_config("threading"):
        assert list(run(str, range(count), n_jobs=2, title="")) == list(map(str, range(count)))


def test_progress_shows_while_the_first_fit_is_still_running(capsys):
    def fit(_):
        for _ in range(200):
            time.sleep(0.05)
            if shown := capsys.readouterr().err:
                return shown
        return ""

    assert "0 de 1" in run_first(fit, None)
