import os

import pytest
from hypothesis import settings

from pipeline.config import Model
from pipeline.models.pretrained import converted_folder
from pipeline.text.lexicon import lexicon_folder, load_lexicon
from tests import remote, tiny

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps the tests' models out of the user's cache."""
    users_own = os.environ.get("GISTMILL_CACHE")
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTMILL_CACHE", str(folder))
        yield folder, users_own


def borrow(cache, fetch):
    """A real model, fetched into the user's cache and linked into the tests'."""
    folder, users_own = cache
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTMILL_CACHE", users_own or "")
        found = fetch()
    (folder / found.parent.name).mkdir(exist_ok=True)
    if not (link := folder / found.parent.name / found.name).exists():
        link.symlink_to(found)


@pytest.fixture(scope="session")
def lexicon(cache):
    borrow(cache, lambda: lexicon_folder(None))
    return load_lexicon()


@pytest.fixture(scope="session")
def real_bart(cache):
    model = Model(architecture="focused", pretrained="facebook/bart-large-cnn")
    borrow(cache, lambda: converted_folder(model))
    return model


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    return tiny.seq2seq("bart", tmp_path_factory.mktemp("tiny bart"), loud=True)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return tiny.encoder("bert", tmp_path_factory.mktemp("tiny bert"))


@pytest.fixture
def server():
    with remote.serving() as running:
        yield running
