"""Optional neural encoders, run as int8 ONNX. Their packages are imported only when one is first used."""

from qa_rte.encoders.cross import CrossEncoder, Readings
from qa_rte.encoders.sentence import SentenceEncoder
from qa_rte.encoders.sources import NLI_ENCODER, RERANKER, SENTENCE_ENCODER

__all__ = ["NLI_ENCODER", "RERANKER", "SENTENCE_ENCODER", "CrossEncoder", "Readings", "SentenceEncoder"]
