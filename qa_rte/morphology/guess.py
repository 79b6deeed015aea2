"""Analyses for tokens that no table lists: marks, digits, Latin words and unknown names."""

import re
from functools import cache

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Analysis, Frame, Stem, by_weight
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

is_arabic = re.compile("[ء-يپچژڤگی]").match
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_BARE = Frame()
_NAME, _DEFINITE, _UNKNOWN = int(Pos.NAME), int(Trait.DEFINITE), int(Trait.UNKNOWN)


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
    found.sort(key=by_weight, reverse=True)
    return found


def _guess(folded: str, frame: Frame) -> Analysis:
    spelling = folded[frame.lead :]
    pos, category, kind = _NAME, "N0", "NAME"
    for rule in word_lists("morphology")["unknown_endings"] if frame.traits & _DEFINITE else ():
        if ending := re.search(rule["pattern"], spelling):
            pos, category, kind = int(Pos[rule["pos"]]), rule["category"], rule["pos"]
            spelling = spelling[: ending.start()]
            traits = frame.traits | sum(Trait[name] for name in rule["traits"])
            frame = frame._replace(suffix=ending[0], traits=traits)
            break
    return Analysis(frame.weight, folded, Stem(spelling, category, kind, spelling, pos, "", _UNKNOWN), frame)


@cache
def _proclitics() -> dict[str, list[tuple[re.Pattern[str], Frame]]]:
    by_first_letter: dict[str, list[tuple[re.Pattern[str], Frame]]] = {}
    for prefix, rest, weight, names in word_lists("morphology")["unknown_proclitics"]:
        traits = sum(Trait[name] for name in names.split())
        particles = (traits & ~Trait.DEFINITE).bit_count()
        frame = Frame(prefix, "", weight, traits, particles, len(prefix))
        by_first_letter.setdefault(prefix[0], []).append((re.compile(prefix + rest), frame))
    return by_first_letter
