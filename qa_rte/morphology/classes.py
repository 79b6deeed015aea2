"""Mark the closed classes: stop words, negators, number words, and words that cue their neighbours."""

from collections.abc import Iterator
from functools import cache

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Stem
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists

_UNLISTED_PARTICLE = 0.02
_Class = tuple[Pos | None, int, str, float]


def classified(stem: Stem) -> Iterator[Stem]:
    """`stem` as each class that lists it has it, or unchanged if none does."""
    classes = _classes().get((stem.lemma, stem.pos))
    if classes is None:
        # The tables also file nouns such as داخل and شرق as prepositions; the noun should win.
        yield stem._replace(weight=stem.weight * _UNLISTED_PARTICLE) if stem.pos == Pos.PARTICLE else stem
    for pos, traits, role, share in classes or ():
        yield stem._replace(
            pos=stem.pos if pos is None else pos,
            traits=stem.traits | traits,
            role=role,
            weight=stem.weight * share,
        )


def is_classified(lemma: str, pos: int) -> bool:
    return (lemma, pos) in _classes()


@cache
def _classes() -> dict[tuple[str, int], list[_Class]]:
    classes: dict[tuple[str, int], list[_Class]] = {}
    for group in word_lists("word_classes")["class"]:
        becomes = Pos[group["becomes"]] if "becomes" in group else None
        traits = int(Trait[group["trait"]]) if "trait" in group else 0
        for lemma in group["lemmas"].split():
            for pos in group["pos"].split():
                entry = (becomes, traits, group.get("role", ""), group.get("share", 1.0))
                classes.setdefault((lemma, Pos[pos]), []).append(entry)
    return classes
