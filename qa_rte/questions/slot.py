"""The gap in a rewritten question, and how an answer is fitted into it."""

from dataclasses import dataclass

from qa_rte.questions.rules import rules
from qa_rte.text.normalize import clean, fold
from qa_rte.text.quantities import Kind, find_quantities
from qa_rte.text.tokens import is_word, split_tokens

_EDGES = " \t\r\n.,،؛;:!؟?"
_ARTICLE = "ال"


@dataclass(frozen=True)
class Slot:
    """A statement in pieces: `before`, `preposition`, `noun`, the gap, `unit`, `after`."""

    label: str
    before: str = ""
    preposition: str = ""
    noun: str = ""  # عام, in في عام <زمان>
    unit: str = ""  # سورة, in <عدد> سورة
    after: str = ""

    @property
    def statement(self) -> str:
        return self._joined(self.preposition, self.noun, f"<{self.label}>", self.unit)

    def fill(self, answer: str) -> str:
        """The statement with `answer` in the gap, less any of its own words that the answer brings."""
        answer = answer.strip(_EDGES)
        words = [token for token in split_tokens(fold(clean(answer))) if is_word(token)]
        if not words:
            return self.statement
        if len(words) > 1 and words[0] in rules().words["pronouns"] and self._ends_with_pronoun():
            answer = answer.split(maxsplit=1)[-1]
        unit = self.unit if _ends_in_bare_number(answer) else ""
        if self._brings_preposition(words[0]):
            return self._joined("", "", answer, unit)
        return self._joined(self.preposition, "" if self._brings_noun(words) else self.noun, answer, unit)

    def _ends_with_pronoun(self) -> bool:
        return not self.preposition and self.before.rpartition(" ")[2] in rules().words["pronouns"]

    def _brings_preposition(self, first: str) -> bool:
        preposition = fold(clean(self.preposition))
        if not preposition:
            return False
        if first == preposition.split()[0] or first in rules().openers.get(preposition, ()):
            return True
        has_bi = first.startswith("بال") and len(first) > 5 and first not in rules().words["bal_names"]
        if preposition in ("ل", fold(rules().wording["because"])):
            return first.startswith("لل") or (preposition != "ل" and first in rules().words["purposes"])
        return has_bi and (preposition == "ب" or preposition in rules().openers)

    def _brings_noun(self, words: list[str]) -> bool:
        noun = fold(clean(self.noun)).removeprefix(_ARTICLE)
        if noun in rules().words["calendar"]:
            return (
                words[0] in rules().words["calendar"]
                or (len(words) > 1 and len(words[1]) > 2)
                or len(words) > 2
            )
        return any(word.removeprefix(_ARTICLE) == noun for word in words)

    def _joined(self, preposition: str, noun: str, value: str, unit: str) -> str:
        phrase = " ".join(filter(None, (noun, value, unit)))
        if len(preposition) == 1:
            phrase = _attached(preposition, phrase)
        elif preposition:
            phrase = f"{preposition} {phrase}"
        gap = "" if self.after[:1] in ".،," else " "
        return f"{self.before} {phrase}{gap}{self.after}".strip()


def _ends_in_bare_number(answer: str) -> bool:
    tokens = split_tokens(clean(answer))
    if tokens[-1][0].isdigit():
        return True
    return any(found.last == len(tokens) and found.kind is Kind.COUNT for found in find_quantities(tokens))


def _attached(preposition: str, phrase: str) -> str:
    """ب or ل written onto the phrase: بالقلم, للملك, بـ5."""
    if not "ء" <= phrase[0] <= "ي":
        return f"{preposition}ـ{phrase}"
    if preposition == "ل" and phrase.startswith(_ARTICLE):
        return preposition + phrase[2 if phrase.startswith("الل") else 1 :]
    return preposition + phrase
