"""Folders with tiny random models of real architectures, and a task that they can learn."""

import random
import re
from collections import Counter
from string import ascii_lowercase, digits, punctuation

from pipeline.config import Model
from pipeline.models.task import Example, Pair, Source
from tests.helpers import SAMPLE

WORDS = ["the", "and", "said", "for", "that", "was", "will", "with", "from", "has"]
_STORIES = sorted(SAMPLE.rglob("*.story"))


def _byte_level_tokenizer(folder, template=None):
    import transformers
    from tokenizers import ByteLevelBPETokenizer, processors

    pieces = ByteLevelBPETokenizer(add_prefix_space=bool(template))
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pieces.train(list(map(str, _STORIES)), 600, special_tokens=specials, show_progress=False)
    pieces.post_processor = (
        processors.TemplateProcessing(template, special_tokens=[("</s>", 2)])
        if template
        else processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    )
    pieces.save(str(folder / "tokenizer.json"))
    kind = transformers.PreTrainedTokenizerFast if template else transformers.BartTokenizer
    markers = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    kind.from_pretrained(folder, **markers).save_pretrained(folder)


def _wordpiece_tokenizer(folder):
    import transformers

    text = " ".join(path.read_text(encoding="utf-8") for path in _STORIES).lower()
    common = [word for word, _ in Counter(re.findall("[a-z]{2,}", text)).most_common(150)]
    letters = list(ascii_lowercase + digits)
    pieces = ["[PAD]", "[unused0]", "[unused1]", "[unused2]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces += [*WORDS, *common, *letters, *(f"##{letter}" for letter in letters), *punctuation]
    vocabulary = {piece: id for id, piece in enumerate(dict.fromkeys(pieces))}
    transformers.BertTokenizer(vocabulary).save_pretrained(folder)
    return len(vocabulary)


def encoder(kind, folder, width=32):
    """Without dropout, so that runs which split their work differently can be compared."""
    import torch
    import transformers

    size = 600
    if kind == "roberta":
        _byte_level_tokenizer(folder)
    else:
        size = _wordpiece_tokenizer(folder)
    sizes = {"hidden_size": width, "num_hidden_layers": 1, "num_attention_heads": 2}
    plain = {
        "intermediate_size": 64,
        "hidden_dropout_prob": 0.0,
        "attention_probs_dropout_prob": 0.0,
    }
    own = {
        "bert": plain,
        "roberta": {**plain, "type_vocab_size": 1},
        "electra": {**plain, "embedding_size": 16},
        "distilbert": {"hidden_dim": 64},
        "big_bird": {**plain, "block_size": 4, "num_random_blocks": 1, "sep_token_id": 6},
    }[kind]
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=size, max_position_embeddings=64, initializer_range=0.1, **sizes, **own
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def seq2seq(kind, folder, loud=False, width=32):
    """`loud` weights are large enough to make an untrained model's output vary."""
    import torch
    import transformers

    _byte_level_tokenizer(folder, None if kind == "bart" else "$A </s>")
    sizes = {"layers": 2 if loud else 1, "attention_heads": 2, "ffn_dim": 64}
    own = {f"{part}_{key}": size for part in ("encoder", "decoder") for key, size in sizes.items()}
    own |= {"max_position_embeddings": 128, "init_std": 0.5 if loud else 0.1}
    if kind.endswith("t5"):
        own = {"num_layers": 1, "num_heads": 2, "d_kv": 16, "d_ff": 64, "dropout_rate": 0.0}
    if kind == "flan-t5":
        own |= {"tie_word_embeddings": False, "feed_forward_proj": "gated-gelu"}
    if "pegasus" in kind:
        own |= {"dropout": 0.0}
    if kind == "bigbird_pegasus":
        own |= {"block_size": 4, "num_random_blocks": 1}
    if kind != "bart":
        own |= {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 1}
    config = transformers.AutoConfig.for_model(
        kind.removeprefix("flan-"), vocab_size=600, d_model=width, **own
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    if loud:
        model.final_logits_bias[0, 2] = 9  # so that it wants to end, and the least length matters
        model.generation_config.update(
            num_beams=1, min_length=10, max_length=24, no_repeat_ngram_size=3, forced_bos_token_id=0
        )
    model.save_pretrained(folder)
    return folder


def bertsum_model(pretrained, dropout=0.0, **training):
    usual = {
        "updates": 6,
        "rate": 0.005,
        "encoder_rate": 0.001,
        "source_pieces": 32,
        "precision": "float32",
    }
    return Model(
        architecture="bertsum-abs",
        pretrained=str(pretrained),
        bertsum={"layers": 2, "heads": 2, "feed_forward": 64, "dropout": dropout},
        training=usual | training,
    )


def copying_pairs(count, seed):
    generator = random.Random(seed)
    texts = (" ".join(generator.sample(WORDS, generator.randint(2, 5))) for _ in range(count))
    return [Pair(Source([text]), [text]) for text in texts]


def examples_of(pairs):
    return [Example(str(at), pair.source.sentences, [[0]]) for at, pair in enumerate(pairs)]
