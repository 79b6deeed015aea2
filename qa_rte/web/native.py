"""The native API: a route for each method of the engine."""

from typing import Annotated, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from qa_rte.errors import InputError
from qa_rte.questions import Kind
from qa_rte.questions.rewrite import AnswerType
from qa_rte.results import Answer, Decision, Evidence, Explanation, Token, Verification
from qa_rte.text.normalize import clean
from qa_rte.web.bodies import (
    Body,
    Count,
    Items,
    Otherwise,
    Query,
    ShortText,
    Text,
    TextAndHypothesis,
    Then,
    check_count,
    is_list,
    is_object,
    when,
)
from qa_rte.web.failures import NATIVE
from qa_rte.web.jobs import Job
from qa_rte.web.routes import Routes

ROUTES = Routes()
Level = Literal["word", "sentence"]

_QUESTION = "أين تقع المكتبة؟"
_PASSAGE = "تقع المكتبة في وسط المدينة."
_STATEMENT = "المكتبة في وسط المدينة."
_RANKING = {"question": _QUESTION, "candidates": ["افتتحت المكتبة عام 1990.", _PASSAGE]}


class Question(Body):
    question: Query
    candidates: Items[Text]


class RankRequest(Question):
    top_k: Count | None = None


class Ranking(TypedDict):
    answers: list[Answer]


@ROUTES.add("/api/rank", NATIVE, _RANKING)
def rank(job: Job, body: RankRequest) -> Ranking:
    """Order candidates by how well they answer a question."""
    return {"answers": job.rank(body.question, body.candidates, body.top_k)}


class RankManyRequest(Body):
    requests: Items[Question] = Field(description="The limit on candidates holds for all of them together.")
    top_k: Count | None = None


class Rankings(TypedDict):
    rankings: list[Ranking]


@ROUTES.add("/api/rank_many", NATIVE, {"requests": [_RANKING], "top_k": 1})
def rank_many(job: Job, body: RankManyRequest) -> Rankings:
    """Rank the candidates of several questions."""
    check_count(sum(len(one.candidates) for one in body.requests), "requests[*].candidates")
    requests = [(one.question, one.candidates) for one in body.requests]
    return {"rankings": [{"answers": answers} for answers in job.rank_many(requests, body.top_k)]}


class Pair(Body):
    text: Text
    hypothesis: Query


class PairRequest(Pair):
    kind: Kind | None = Field(None, description="What the hypothesis is. By default it is guessed.")


class EntailRequest(PairRequest):
    similarities: bool = Field(False, description="Add every measure of the evidence against the hypothesis.")


class EntailManyRequest(Body):
    pairs: Items[Annotated[Then[TextAndHypothesis] | Otherwise[Pair], when(is_list)]]
    kind: Kind | None = None


AnyEntailRequest = Annotated[
    Then[EntailManyRequest] | Otherwise[EntailRequest], when(lambda body: is_object(body) and "pairs" in body)
]


class Entailment(TypedDict):
    score: float
    entails: bool
    label: str
    probabilities: dict[str, float]
    evidence: Evidence | None
    answer: str | None
    similarities: NotRequired[dict[str, float]]


class Decisions(TypedDict):
    decisions: list[Decision]


@ROUTES.add("/api/entail", NATIVE, {"text": _PASSAGE, "hypothesis": _STATEMENT, "similarities": True})
def entail(job: Job, body: AnyEntailRequest) -> Entailment | Decisions:
    """Decide whether a text entails a hypothesis, for one pair or for `pairs`."""
    if isinstance(body, EntailManyRequest):
        return entail_many(job, body)
    (decision,) = job.entail_many([(body.text, body.hypothesis)], body.kind)
    reply = cast(Entailment, decision.to_dict())
    if body.similarities:
        a, b = clean(decision.evidence.text) if decision.evidence else "", body.hypothesis
        reply["similarities"] = job.run(job.costs.comparing(a, b), lambda: job.engine.similarities(a, b))
    return reply


@ROUTES.add("/api/entail_many", NATIVE, {"pairs": [[_PASSAGE, _STATEMENT], [_PASSAGE, _QUESTION]]})
def entail_many(job: Job, body: EntailManyRequest) -> Decisions:
    """Decide many pairs."""
    pairs = [(pair.text, pair.hypothesis) if isinstance(pair, Pair) else pair for pair in body.pairs]
    return {"decisions": job.entail_many(pairs, body.kind)}


@ROUTES.add("/api/explain", NATIVE, {"text": _PASSAGE, "hypothesis": _QUESTION})
def explain(job: Job, body: PairRequest) -> Explanation:
    """A decision with its statement, senses, matrix, aligned words and features."""
    text, hypothesis = body.text, body.hypothesis
    return job.run(
        job.costs.explaining(text, hypothesis), lambda: job.engine.explain(text, hypothesis, body.kind)
    )


class ValidateRequest(Body):
    question: Query
    answer: Annotated[Then[Items[Query]] | Otherwise[Query], when(is_list)] = Field(
        description="A short answer, or several to choose among."
    )
    passage: Text


@ROUTES.add("/api/validate", NATIVE, {"question": _QUESTION, "answer": "وسط المدينة", "passage": _PASSAGE})
def validate(job: Job, body: ValidateRequest) -> Decision:
    """Decide whether a passage supports a short answer, or choose among several."""
    options = body.answer if isinstance(body.answer, list) else [body.answer]
    cost = job.costs.validating(body.question, options, body.passage)
    return job.run(cost, lambda: job.engine.validate(body.question, body.answer, body.passage))


class VerifyRequest(Body):
    response: Text
    sources: Annotated[Then[Text] | Otherwise[Items[Text]], when(lambda sources: isinstance(sources, str))]


@ROUTES.add("/api/verify", NATIVE, {"response": _STATEMENT, "sources": [_PASSAGE]})
def verify(job: Job, body: VerifyRequest) -> Verification:
    """Split a response into claims, and check each against the sources."""
    sources = [body.sources] if isinstance(body.sources, str) else body.sources
    return job.run(
        job.costs.verifying(body.response, sources), lambda: job.engine.verify(body.response, sources)
    )


class RewriteRequest(Body):
    question: Query
    kind: Kind | None = None


class Rewriting(TypedDict):
    statement: str
    answer_type: AnswerType | None
    is_question: bool


@ROUTES.add("/api/rewrite", NATIVE, {"question": _QUESTION})
def rewrite(job: Job, body: RewriteRequest) -> Rewriting:
    """The question as a statement with a typed slot."""
    found = job.run(job.costs.reading(body.question), lambda: job.engine.rewrite(body.question, body.kind))
    return {"statement": found.statement, "answer_type": found.answer_type, "is_question": found.is_question}


class AnalyzeRequest(Body):
    text: Text


class Analysis(TypedDict):
    tokens: list[Token]


@ROUTES.add("/api/analyze", NATIVE, {"text": _PASSAGE})
def analyze(job: Job, body: AnalyzeRequest) -> Analysis:
    """Each word with its lemma, part of speech, root and sense."""
    # Spelling out a word takes several times as long as reading it.
    return {"tokens": job.run(5 * job.costs.reading(body.text), lambda: job.engine.analyze(body.text))}


class SimilarityRequest(Body):
    a: ShortText
    b: ShortText
    measure: ShortText | None = Field(None, description="One measure, with its working. By default, all.")
    level: Level | None = Field(None, description="By default it follows from the measure and the texts.")


class Sense(TypedDict):
    name: str
    arabic: list[str]
    gloss: str


class Match(TypedDict):
    a: str
    b: str
    score: float


class Working(TypedDict, total=False):
    """How a score came about. Each measure gives the parts that apply to it."""

    senses: list[Sense]
    ancestor: Sense
    depth: int
    length: int
    path: list[Sense]
    matches: list[Match]
    parts: dict[str, float | None]
    unknown: list[str]
    articles: list[str]


class Similarities(TypedDict):
    level: Level
    similarities: dict[str, float]
    working: NotRequired[Working]


@ROUTES.add("/api/similarity", NATIVE, {"a": "سيارة", "b": "حافلة", "measure": "wup"})
def similarity(job: Job, body: SimilarityRequest) -> Similarities:
    """How alike two words or two sentences are."""
    measures, a, b = job.engine.measures, body.a, body.b

    def measure() -> Similarities:
        if body.measure is None:
            level = body.level or measures.level(a, b)
            return {"level": level, "similarities": measures.similarities(a, b, level)}
        for known in measures.catalogue():
            if known["name"] == body.measure and not known["available"]:
                raise InputError(
                    f"this measure needs a resource; on the server, run {known['remedy']}", "measure"
                )
        working = measures.working(a, b, body.measure, body.level)
        level, scores = working.pop("level"), {working.pop("measure"): working.pop("score")}
        return {"level": level, "similarities": scores, "working": cast(Working, working)}

    return job.run(job.costs.comparing(a, b), measure)


class Measure(TypedDict):
    name: str
    level: Level
    description: str
    available: bool
    remedy: str | None


class Catalogue(TypedDict):
    measures: list[Measure]


@ROUTES.add("/api/measures", NATIVE)
def measures(job: Job) -> Catalogue:
    """Every similarity measure, and what an unavailable one needs."""
    return {"measures": cast(list[Measure], job.engine.measures.catalogue())}
