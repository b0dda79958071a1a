import os

import pytest
from hypothesis import settings

from pipeline.text.lexicon import lexicon_folder, load_lexicon
from tests.helpers import SAMPLE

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


@pytest.fixture(scope="session")
def lexicon(cache):
    """The real en_core_web_md, fetched into the user's cache and linked into the tests'."""
    folder, users_own = cache
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTMILL_CACHE", users_own or "")
        exports = lexicon_folder(None).parent
    (folder / exports.name).symlink_to(exports)
    return load_lexicon()


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    """A folder with a random BART, whose weights are large enough to make its output vary."""
    import torch
    import transformers
    from tokenizers import ByteLevelBPETokenizer, processors

    folder = tmp_path_factory.mktemp("tiny bart")
    pieces = ByteLevelBPETokenizer()
    pieces.train(
        [str(path) for path in sorted(SAMPLE.rglob("*.story"))],
        vocab_size=600,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        show_progress=False,
    )
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    pieces.save(str(folder / "tokenizer.json"))
    transformers.BartTokenizer.from_pretrained(folder).save_pretrained(folder)

    torch.manual_seed(0)
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 64}
    config = transformers.BartConfig(
        vocab_size=600,
        d_model=32,
        max_position_embeddings=128,
        init_std=0.5,
        **{f"{part}_{key}": size for part in ("encoder", "decoder") for key, size in sizes.items()},
    )
    model = transformers.BartForConditionalGeneration(config)
    model.final_logits_bias[0, 2] = 9  # so that it wants to end, and the least length matters
    model.generation_config.update(
        num_beams=1, min_length=10, max_length=24, no_repeat_ngram_size=3, forced_bos_token_id=0
    )
    model.save_pretrained(folder)
    return folder
