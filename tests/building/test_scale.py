import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from building.corpora import as_text, file_bytes, random_sentences
from foreword.build import BuildSettings, Resources, build_model
from foreword.build.grams import sort_order
from foreword.build.workers import Workers
from foreword.errors import ForewordError


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    for seed in range(3):
        (folder / f"{seed}.txt").write_text(as_text(random_sentences(300, seed)))
    return folder


@pytest.mark.parametrize(
    "options", [{}, {"max_size": 20_000}, {"smoothing": "interpolation", "min_counts": [2]}]
)
def test_the_model_does_not_depend_on_chunks_or_file_order(corpus, options):
    settings = BuildSettings(weights={corpus / "1.txt": 0.3}, **options)
    files = sorted(corpus.iterdir(), reverse=True)
    chunked = build_model(files, settings, Resources(chunk_tokens=400))
    assert file_bytes(chunked) == file_bytes(build_model([corpus], settings))


def test_the_model_does_not_depend_on_workers_or_memory(corpus, tmp_path):
    resources = Resources(workers=2, memory=10**9, scratch=tmp_path, chunk_tokens=500)
    assert file_bytes(build_model([corpus], None, resources)) == file_bytes(build_model([corpus]))
    assert list(tmp_path.iterdir()) == [corpus]


def test_a_cap_that_cannot_be_kept_is_refused(corpus):
    with pytest.raises(ForewordError, match=r"needs --memory \d+MB"):
        build_model([corpus], None, Resources(memory=10**7))


def test_large_tasks_wait_for_memory():
    running, seen = [], []

    def task(need):
        running.append(need)
        seen.append(sum(running))
        threading.Event().wait(0.01)
        running.remove(need)
        return need

    needs = [6 * 10**9, 6 * 10**9, 10**9, 6 * 10**9, 10**9, 10**9]
    with ThreadPoolExecutor(4) as executor:
        workers = Workers(executor, 4, Resources(memory=10**10))
        assert list(workers.map("", task, [(need,) for need in needs], needs)) == needs
    assert max(seen) < 10**10


def test_sort_order_is_stable_for_keys_of_any_width():
    columns = list(np.random.default_rng(0).integers(0, 3, (5, 2000)) * (2**30 - 1))
    assert (sort_order(columns) == np.lexsort(columns[::-1])).all()


def test_a_dask_cluster_gives_the_same_model_though_a_worker_dies(corpus, tmp_path):
    distributed = pytest.importorskip("distributed")
    died = tmp_path / "died"

    class DieWhileCounting(distributed.WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "memory" and str(key).startswith("count") and not died.exists():
                died.touch()
                os._exit(1)

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        cluster.get_client() as client,
    ):
        client.register_plugin(DieWhileCounting())
        resources = Resources(scheduler=cluster.scheduler_address, chunk_tokens=1000)
        model = build_model([corpus], None, resources)
    assert died.exists()
    assert file_bytes(model) == file_bytes(build_model([corpus]))
