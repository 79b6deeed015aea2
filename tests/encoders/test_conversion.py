import json
import subprocess
import sys

import numpy as np
import pytest

from qa_rte.encoders import RERANKER, CrossEncoder, sources
from qa_rte.encoders.converted import converted
from qa_rte.encoders.sources import find_source
from qa_rte.errors import ResourceError

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.usefixtures("empty_cache")

LABELS = ("contradiction", "ENTAILMENT", "neutral")
PAIRS = [
    ("تقع المكتبة في وسط المدينة", "أين تقع المكتبة"),
    ("python", "ما اللغة"),
    # Long enough for DeBERTa's logarithmic distances.
    ("فاز الفريق بالكأس بعد مباراة طويلة " * 12, "خسر الفريق"),
]


def torch_logits(model, tokenizer, first, second):
    encoding = tokenizer.encode(first, second)
    with torch.no_grad():
        ids, segments = torch.tensor([encoding.ids]), torch.tensor([encoding.type_ids])
        return model(input_ids=ids, token_type_ids=segments).logits[0].numpy()


@pytest.mark.parametrize("model_type", ["bert", "deberta-v2", "electra", "roberta", "xlm-roberta"])
def test_each_architecture_agrees_with_transformers(model_type, save_tiny_encoder, tmp_path):
    model, tokenizer = save_tiny_encoder(tmp_path / "nli", model_type, LABELS)
    expected = torch.tensor(np.array([torch_logits(model, tokenizer, *pair) for pair in PAIRS]))
    readings = CrossEncoder(tmp_path / "nli").read(PAIRS)
    assert expected.std(0).max() > 0.2
    assert readings.logits == pytest.approx(expected.numpy(), abs=0.1)
    assert readings.margin == pytest.approx(expected.softmax(1)[:, 1].logit().numpy(), abs=0.15)


def test_a_reranker_in_bfloat16_reads_the_question_first(save_tiny_encoder, tmp_path):
    model, tokenizer = save_tiny_encoder(tmp_path / "reranker", dtype=torch.bfloat16)
    expected = [torch_logits(model, tokenizer, question, text)[0] for text, question in PAIRS]
    assert CrossEncoder(tmp_path / "reranker").read(PAIRS).margin == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("name", ["cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "./no/such/folder"])
def test_a_mistyped_path_is_not_downloaded(name):
    with pytest.raises(ResourceError, match=r"there is no encoder folder .* write hf:OWNER/NAME"):
        CrossEncoder(name)


def test_a_folder_of_copies_stands_in_for_the_hub(save_tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("QA_RTE_ENCODERS", str(tmp_path))
    with pytest.raises(ResourceError, match="put a copy of cross-encoder/mmarco"):
        CrossEncoder(RERANKER)
    save_tiny_encoder(tmp_path / "mmarco-mMiniLMv2-L12-H384-v1")
    assert CrossEncoder(RERANKER).labels == ["relevant"]


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ResourceError, match=r'onnxruntime; run: pip install "\.\[neural\]"'):
        sources.find_source(RERANKER)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [({"model_type": "t5"}, "model_type is t5"), ({"hidden_act": "relu"}, "hidden_act is relu")],
)
def test_an_architecture_that_would_be_computed_wrongly_is_refused(
    setting, cause, save_tiny_encoder, tmp_path
):
    save_tiny_encoder(tmp_path / "odd")
    config = tmp_path / "odd" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | setting))
    with pytest.raises(ResourceError, match=cause):
        CrossEncoder(tmp_path / "odd").read(PAIRS)


def test_damaged_or_absent_weights_are_named(save_tiny_encoder, tmp_path):
    save_tiny_encoder(tmp_path / "cut")
    weights = tmp_path / "cut" / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(ResourceError, match="cut cannot be converted"):
        CrossEncoder(tmp_path / "cut").read(PAIRS)
    weights.unlink()
    with pytest.raises(ResourceError, match=r"lacks model\.safetensors"):
        CrossEncoder(tmp_path / "cut")


def test_conversion_happens_once_and_again_after_damage(save_tiny_encoder, tmp_path):
    save_tiny_encoder(tmp_path / "tiny")
    source = find_source(tmp_path / "tiny")
    graph = converted(source).graph
    whole, written = graph.read_bytes(), graph.stat().st_mtime_ns
    assert converted(source).graph.stat().st_mtime_ns == written

    graph.write_bytes(whole[:-100] + bytes(100))
    half_written = graph.with_name(".0a1b2c3d.graph.onnx")
    half_written.write_bytes(whole[:100])
    assert converted(source).graph.read_bytes() == whole
    assert not half_written.exists()


def test_a_changed_folder_is_converted_afresh(save_tiny_encoder, tmp_path):
    save_tiny_encoder(tmp_path / "tiny")
    assert CrossEncoder(tmp_path / "tiny").labels == ["relevant"]
    save_tiny_encoder(tmp_path / "tiny", labels=LABELS)
    assert CrossEncoder(tmp_path / "tiny").is_inference_model


def test_two_processes_share_one_conversion(save_tiny_encoder, tmp_path):
    save_tiny_encoder(tmp_path / "tiny")
    script = (
        "import logging, sys; from qa_rte.encoders import CrossEncoder; logging.basicConfig(level='INFO');"
        "print(CrossEncoder(sys.argv[1]).read([('abc', 'de')]).margin[0])"
    )
    command = [sys.executable, "-c", script, tmp_path / "tiny"]
    processes = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in "ab"
    ]
    (first, first_log), (second, second_log) = (process.communicate() for process in processes)
    assert float(first) == float(second)
    assert (first_log + second_log).count("First use") == 1
