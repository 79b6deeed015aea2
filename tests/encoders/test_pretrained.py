"""The real encoders, which are downloaded on first use."""

import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from qa_rte.encoders import NLI_ENCODER, RERANKER, SENTENCE_ENCODER, CrossEncoder, SentenceEncoder
from qa_rte.encoders.converted import converted
from qa_rte.encoders.network import windows
from qa_rte.encoders.sources import find_source
from qa_rte.errors import ResourceError

QUESTION = "أين تقع المكتبة؟"
PASSAGE = "تقع المكتبة في وسط المدينة."
WEATHER = "كان الطقس حارا وجافا طوال الأسبوع الماضي. "
WON = "فاز الفريق بالكأس بعد مباراة طويلة."
STATEMENTS = [(WON, "حصل الفريق على الكأس."), (WON, "سجل القائد هدفين."), (WON, "خسر الفريق المباراة.")]


def test_the_reranker_gives_the_logits_of_its_float32_original():
    pytest.importorskip("sentence_transformers")
    from benchmarks.peers import Reranker

    pairs = [(PASSAGE, QUESTION), (WEATHER, QUESTION), ("صدر python 3.12 أمس", "ما إصدار python؟")]
    assert CrossEncoder(RERANKER).read(pairs).margin == pytest.approx(Reranker().scores(pairs), abs=0.5)


def test_the_inference_model_gives_the_probabilities_of_its_float32_original():
    pytest.importorskip("sentence_transformers")
    from benchmarks.peers import NliEncoder

    margins = CrossEncoder(NLI_ENCODER).read(STATEMENTS).margin
    assert 1 / (1 + np.exp(-margins)) == pytest.approx(NliEncoder().scores(STATEMENTS), abs=0.02)


def test_the_inference_model_tells_the_three_labels_apart():
    encoder = CrossEncoder(NLI_ENCODER)
    chosen = encoder.read(STATEMENTS).logits.argmax(axis=1)
    assert [encoder.labels[i] for i in chosen] == ["entailment", "neutral", "contradiction"]


@pytest.mark.parametrize("source", [RERANKER, NLI_ENCODER])
def test_a_reading_is_the_same_alone_and_in_a_batch(source):
    encoder = CrossEncoder(source)
    alone = encoder.read([(PASSAGE, QUESTION)])
    among = encoder.read([(WEATHER * 3, QUESTION), ("", ""), (PASSAGE, QUESTION)])
    assert all(np.array_equal(one[0], many[2]) for one, many in zip(alone, among, strict=True))
    assert len(encoder.read([]).margin) == 0


def test_an_answer_past_the_encoders_length_is_read():
    with_answer, without = (
        CrossEncoder(RERANKER).read([(WEATHER * 60 + PASSAGE, QUESTION), (WEATHER * 60, QUESTION)]).margin
    )
    assert with_answer > without + 1


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 3000), st.integers(4, 512))
def test_windows_cover_every_token_and_overlap(length, size):
    parts = windows(range(length), size, size // 4)
    assert {token for part in parts for token in part} == set(range(length))
    assert max(map(len, parts)) <= size
    assert all(before.stop - after.start >= size // 4 for before, after in pairwise(parts))


def test_the_smaller_vocabulary_splits_arabic_and_latin_as_before_and_spells_out_the_rest():
    source = find_source(RERANKER)
    whole = Tokenizer.from_file(str(source.fetch() / "tokenizer.json"))
    smaller = Tokenizer.from_file(str(converted(source).tokenizer))
    assert smaller.get_vocab_size() < 0.6 * whole.get_vocab_size()
    mixed = "صدر python 3.12 في genève، بسعر €5 (تقريبا)؟"
    assert smaller.encode(mixed, QUESTION).tokens == whole.encode(mixed, QUESTION).tokens
    assert smaller.token_to_id("<unk>") not in smaller.encode("москва 北京").ids


def test_sentence_vectors_put_paraphrases_and_translations_close():
    texts = ["اشترى الرجل سيارة جديدة.", "the man bought a new car.", WEATHER, WEATHER * 40, ""]
    vectors = SentenceEncoder().encode(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.9 > 0.3 > vectors[0] @ vectors[2]
    assert vectors[2] @ vectors[3] > 0.7


def test_a_sentence_encoder_is_no_cross_encoder():
    with pytest.raises(ResourceError, match="no classification head"):
        CrossEncoder(SENTENCE_ENCODER).read([(PASSAGE, QUESTION)])


def test_after_conversion_neither_torch_nor_the_hub_is_used(tmp_path):
    converted(find_source(RERANKER))
    script = (
        "import sys; from qa_rte.encoders import RERANKER, CrossEncoder;"
        "CrossEncoder(RERANKER).read([('a', 'b')]);"
        "print(sorted({'torch', 'transformers', 'huggingface_hub', 'onnx'} & set(sys.modules)))"
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=offline, text=True) == "[]\n"


def test_a_first_use_without_a_connection_names_the_remedy(tmp_path):
    script = "from qa_rte.encoders import RERANKER, CrossEncoder; CrossEncoder(RERANKER).labels"
    offline = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "QA_RTE_CACHE": str(tmp_path),
    }
    error = subprocess.run([sys.executable, "-c", script], env=offline, text=True, capture_output=True).stderr
    assert "ResourceError: cannot download config.json" in error
    assert "QA_RTE_ENCODERS" in error
