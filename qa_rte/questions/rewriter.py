"""Turn a question into a statement with a typed slot."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from qa_rte.inputs import check_kind
from qa_rte.lexicon.lexicon import Lexicon
from qa_rte.morphology.reading import Analyzer
from qa_rte.questions.asking import Ask, ask_at, find_ask, may_open_ask
from qa_rte.questions.framer import Framer, Request
from qa_rte.questions.frames import Frame
from qa_rte.questions.guess import asks_without_mark
from qa_rte.questions.heads import Heads
from qa_rte.questions.posts import Clause, clauses, has_question_mark
from qa_rte.questions.rewrite import AnswerType, Rewrite
from qa_rte.questions.rules import rules
from qa_rte.questions.slot import Slot
from qa_rte.questions.tokens import Token, joined
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens

Kind = Literal["question", "statement"]

_SENTENCE_BREAK = ". "
# A later question of at most this many words leans on the one before it: ومتى توفي؟
_LEANING_TERMS = 2


class _Post(NamedTuple):
    requests: list[Request]
    context: list[list[Token]]  # the clauses that ask nothing


class Rewriter:
    """Rewrites questions, and leaves statements as they are."""

    def __init__(self, analyzer: Analyzer, lexicon: Lexicon) -> None:
        self._analyzer = analyzer
        self._framer = Framer(analyzer, Heads(lexicon))

    def rewrite(self, text: str, kind: Kind | None = None) -> Rewrite:
        """Rewrite `text` if it asks something.

        `kind="question"` takes any text, keywords too, as a request for information, and
        `kind="statement"` takes none. A forced question with no words has no terms.
        """
        return self.rewrite_many([(text, kind)])[0]

    def rewrite_many(self, texts: Iterable[tuple[str, Kind | None]]) -> list[Rewrite]:
        """`rewrite` for each (text, kind). One call is faster than many."""
        posts = [self._post(text, kind) for text, kind in texts]
        requests = [request for post in posts if isinstance(post, _Post) for request in post.requests]
        parts = map(_rewrite, self._framer.frames(requests))
        return [_whole(post, parts) if isinstance(post, _Post) else post for post in posts]

    def _post(self, text: str, kind: Kind | None) -> _Post | Rewrite:
        """What `text` asks; or its rewrite, if it asks nothing."""
        is_forced = check_kind(kind) == "question"
        cleaned = clean(text)
        tokens = split_tokens(cleaned)
        post = _Post([], [])
        if is_forced or (kind is None and (has_question_mark(cleaned) or _may_ask(tokens))):
            for clause in clauses(text):
                ask = self._ask(clause, is_forced=is_forced)
                if ask or clause.is_marked:
                    post.requests.append(ask or clause.tokens)
                else:
                    post.context.append(clause.tokens)
        if is_forced and post.context and not post.requests:
            post.requests.append(post.context.pop())
        if post.requests:
            return post
        if is_forced:  # nothing but a greeting, or no words at all
            return Rewrite(text.strip(), AnswerType.ENTITY, True, tuple(filter(is_word, tokens)))
        return Rewrite(text, None, False, tuple(tokens))

    def _ask(self, clause: Clause, *, is_forced: bool) -> Ask | None:
        tokens = clause.tokens
        if clause.is_marked or is_forced or tokens[-1].among("closing"):
            return find_ask(tokens)
        ask = ask_at(tokens, 0)
        if ask is None or (clause.is_exclaimed and (ask.is_ambiguous or ask.kind == "how_many")):
            return None
        return ask if asks_without_mark(ask, self._analyzer) else None


def _may_ask(tokens: Sequence[str]) -> bool:
    """A quick test that every question without a question mark passes, and few statements."""
    words = fold(" ".join(tokens[:5])).split()
    while words and not words[0].isalpha():
        del words[0]
    if not words:
        return False
    lists = rules()
    if words[0] in lists.words["prepositions"] and words[0] not in lists.interrogatives:
        return any(word in lists.interrogatives or word in lists.variants for word in words[1:3])
    return (
        may_open_ask(words[0])
        or words[0] in lists.filler_openers
        or fold(tokens[-1]) in lists.words["closing"]
    )


def _rewrite(frame: Frame) -> Rewrite:
    head = frame.head
    runs = (frame.before, frame.preposition, frame.noun, frame.unit, frame.after)
    terms = tuple(token.word for run in (*runs, frame.options) for token in run if token.is_term)
    if head.answer_type is AnswerType.YES_NO:
        return Rewrite(joined(frame.before), head.answer_type, True, terms)
    slot = Slot(rules().slots[head.answer_type], *map(joined, runs))
    focus = head.focus.word if head.focus and head.focus.word in terms else None
    return Rewrite(slot.statement, head.answer_type, True, terms, focus, head.dimension, slot=slot)


def _whole(post: _Post, rewritten: Iterator[Rewrite]) -> Rewrite:
    """A post's rewrite. Those of its requests come next in `rewritten`."""
    parts = list(accumulate(islice(rewritten, len(post.requests)), _leaning))
    return _merged(parts, post.context) if post.context or len(parts) > 1 else parts[0]


def _leaning(previous: Rewrite, part: Rewrite) -> Rewrite:
    """A short follow-up question is about the topic of the one before: its words less the first."""
    if len(part.terms) > _LEANING_TERMS or any(term.startswith("ال") for term in part.terms):
        return part
    topic = previous.terms if previous.answer_type is AnswerType.DEFINITION else previous.terms[1:]
    return replace(part, terms=tuple(dict.fromkeys(part.terms + topic)))


def _merged(parts: Sequence[Rewrite], context: Sequence[Sequence[Token]]) -> Rewrite:
    """One rewrite for a whole post: what it tells, then what it asks."""
    first = parts[0]
    told = "".join(joined(tokens) + _SENTENCE_BREAK for tokens in context)
    others = "".join(_SENTENCE_BREAK + part.statement for part in parts[1:])
    words = [token.word for tokens in context for token in tokens if token.is_term]
    words += [term for part in parts for term in part.terms]
    slot = first.slot
    if slot:
        slot = replace(slot, before=(told + slot.before).strip(), after=slot.after + others)
    return replace(
        first,
        statement=slot.statement if slot else told + first.statement + others,
        terms=tuple(dict.fromkeys(words)),
        parts=tuple(parts) if others else (),
        slot=slot,
    )
