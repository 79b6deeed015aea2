import pytest

LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهويةأإىءabcdefghijklmnopqrstuvwxyz"
DEBERTA = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "position_buckets": 256,
    "pos_att_type": ["p2c", "c2p"],
    "type_vocab_size": 0,
    "pooler_hidden_size": 32,
}


@pytest.fixture(scope="session")
def save_tiny_encoder():
    """Saves a small random cross-encoder as transformers does, and returns its model and tokenizer."""
    torch = pytest.importorskip("torch")
    pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import AutoConfig, AutoModelForSequenceClassification

    def save(folder, model_type="bert", labels=("relevant",), dtype=torch.float32, **settings):
        pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", *LETTERS, *(f"##{letter}" for letter in LETTERS)]
        tokenizer = Tokenizer(
            models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[UNK]")
        )
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
        settings = {"deberta-v2": DEBERTA, "electra": {"embedding_size": 32}}.get(model_type, {}) | settings
        config = AutoConfig.for_model(
            model_type,
            vocab_size=len(pieces),
            hidden_size=32,
            intermediate_size=64,
            num_hidden_layers=2,
            num_attention_heads=2,
            initializer_range=0.2,
            pad_token_id=1,
            id2label=dict(enumerate(labels)),
            **settings,
        )
        torch.manual_seed(0)
        model = AutoModelForSequenceClassification.from_config(config).eval().to(dtype)
        model.save_pretrained(folder)
        tokenizer.save(str(folder / "tokenizer.json"))
        return model.float(), tokenizer

    return save


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QA_RTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
