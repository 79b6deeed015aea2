"""Analyses for tokens that no table lists: marks, digits, Latin words and unknown names."""

import re
from functools import cache
from typing import Any

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Analysis, Frame, Stem
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

is_arabic = re.compile("[ء-يپچژڤگی]").match
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_BARE = Frame()


def non_arabic(token: str) -> Analysis:
    """The one analysis of a number, a mark or a word in another script."""
    lemma, traits, role = token, 0, ""
    if token[:1].isdigit():
        lemma, pos = _THOUSANDS.sub("", token), Pos.NUMBER
    elif token[:1].isalnum():
        pos, traits = Pos.NAME, Trait.LATIN | Trait.UNKNOWN
        if token in word_lists("word_classes")["latin_stop_words"]:
            pos, traits = Pos.PARTICLE, Trait.LATIN | Trait.STOP
    else:
        pos, traits = Pos.PUNCT, Trait.STOP
        role = "edge" if token in ".!?؟:" else ""
    return Analysis(1.0, lemma, Stem(lemma, "", "", lemma, pos, "", int(traits), role), _BARE)


def guesses(word: str) -> list[Analysis]:
    """An unknown Arabic word with each run of proclitics that it may have, likeliest first."""
    folded = fold(word)
    found = [_guess(folded, _BARE)]
    found += [
        _guess(folded, frame) for pattern, frame in _proclitics().get(folded[0], ()) if pattern.match(folded)
    ]
    return sorted(found, key=lambda analysis: -analysis.weight)


def _guess(folded: str, frame: Frame) -> Analysis:
    spelling = folded[frame.lead :]
    pos, category = Pos.NAME, "N0"
    for pattern, rule in _endings():
        if (frame.traits & Trait.DEFINITE or not rule["needs_article"]) and (
            found := pattern.search(spelling)
        ):
            pos, category = Pos[rule["pos"]], rule["category"]
            spelling = spelling[: found.start()]
            frame = frame._replace(
                suffix=found[0], traits=frame.traits | sum(Trait[t] for t in rule["traits"])
            )
            break
    stem = Stem(spelling, category, pos.name, spelling, pos, "", int(Trait.UNKNOWN))
    return Analysis(frame.weight, folded, stem, frame)


@cache
def _endings() -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    return [(re.compile(rule["pattern"]), rule) for rule in word_lists("morphology")["unknown_endings"]]


@cache
def _proclitics() -> dict[str, list[tuple[re.Pattern[str], Frame]]]:
    by_first_letter: dict[str, list[tuple[re.Pattern[str], Frame]]] = {}
    for prefix, rest, weight, names in word_lists("morphology")["unknown_proclitics"]:
        traits = sum(Trait[name] for name in names.split())
        particles = (traits & ~Trait.DEFINITE).bit_count()
        frame = Frame(prefix, "", weight, traits, particles, len(prefix))
        by_first_letter.setdefault(prefix[0], []).append((re.compile(prefix + rest), frame))
    return by_first_letter
