import pytest

from benchmarks import corpus, scale
from tests.helpers import SAMPLE


@pytest.mark.slow
def test_memory_is_level_when_the_corpus_grows(tmp_path, lexicon):
    real = corpus.real_articles(SAMPLE)
    small, large = (scale.measure(real, size, tmp_path / str(size)) for size in (5000, 25000))
    for stage, jobs in large.stages.items():
        before = max(job.megabytes for job in small.stages[stage])
        assert max(job.megabytes for job in jobs) < min(1.3 * before, 2000), stage
