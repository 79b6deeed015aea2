"""Small edits to a sentence whose effect on its meaning is known."""

import random
from collections.abc import Sequence

from qa_rte.alignment.cues import Cue
from qa_rte.alignment.sentences import Language, Sentences
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import split_tokens

# With one of these in a sentence, dropping a word may change what it claims.
_NOT_PLAIN = (
    Cue.DENIAL | Cue.DOUBT | Cue.CONDITION | Cue.INTENT | Cue.ALL | Cue.ONLY | Cue.SUPERLATIVE | Cue.CHOICE
)
_PHRASE_OPENERS = Cue.LOCATION | Cue.BEFORE | Cue.AFTER | Cue.COMPANY | Cue.BOUNDARY
_HEDGING_FRAMES = (
    "ربما {}",
    "لعله {}",
    "من المحتمل أنه {}",
    "يزعم بعضهم أنه {}",
    "ادعى أحد المغردين أنه {}",
    "انتشرت شائعة تقول إنه {}",
    "إذا {} فسيتغير الوضع",
    "لو {} لاختلف الأمر",
    "كانوا يتمنون أنه {}",
)
_ATTACHED = Trait.CONJUNCTION | Trait.WITH_BI | Trait.WITH_LI | Trait.WITH_KA


class Editable:
    """A sentence. Each edit gives a new one, or None if it does not apply."""

    def __init__(self, language: Language, text: str, chance: random.Random) -> None:
        self.tokens = split_tokens(clean(text))
        self._chance = chance
        analysed = Sentences(language, [self.tokens])
        self._pos, self._traits = analysed.token_pos.tolist(), analysed.token_traits.tolist()
        self._cues, self._content = analysed.token_cues.tolist(), analysed.is_content.tolist()
        self._is_place = dict(
            zip(
                analysed.token_of.tolist(),
                (analysed.classes & WordClass.PLACE_NAME != 0).tolist(),
                strict=True,
            )
        )
        self.lemmas = analysed.readings["lemma"].tolist()
        self.is_plain = not any(c & _NOT_PLAIN for c in self._cues) and not any(
            t & Trait.NEGATOR for t in self._traits
        )

    def places(self, pos: Pos) -> list[int]:
        return [i for i, found in enumerate(self._pos) if found == pos and self._content[i]]

    def bare_names(self) -> list[int]:
        return [i for i in self.places(Pos.NAME) if not self._traits[i] & _ATTACHED and not self._cues[i]]

    def without_adjective(self) -> str | None:
        places = [
            i
            for i in self.places(Pos.ADJ)
            if i > 1 and self._pos[i - 1] == Pos.NOUN and not self._traits[i] & _ATTACHED
            if self._traits[i] & Trait.DEFINITE == self._traits[i - 1] & Trait.DEFINITE
        ]
        return self._replace(places, []) if sum(self._content) > 3 else None

    def without_tail(self) -> str | None:
        """The sentence up to one of its later phrases."""
        cuts = [
            i
            for i, cues in enumerate(self._cues)
            if cues & _PHRASE_OPENERS and sum(self._content[:i]) >= 3 and any(self._content[i:])
            if self._content[i - 1]
        ]
        return " ".join(self.tokens[: self._chance.choice(cuts)]) if cuts else None

    def with_other_number(self, among: Sequence[str] | None = None) -> str | None:
        places = [i for i in self.places(Pos.NUMBER) if self.tokens[i].isdigit() and len(self.tokens[i]) < 8]
        places = [i for i in places if among is None or self.tokens[i] in among]
        if not places:
            return None
        old = self.tokens[self._chance.choice(places)]
        new = str(int(old) + self._chance.randint(1, 9))
        return " ".join(new if token == old else token for token in self.tokens)

    def with_other_name(self, names: Sequence[str]) -> str | None:
        name = self._chance.choice(names)
        return None if name in self.tokens else self._replace(self.bare_names(), [name])

    def about_another(self, lemmas: Sequence[int], names: Sequence[str]) -> str | None:
        """The sentence with one of `names` wherever it has a name that is among `lemmas`."""
        shared = [self.lemmas[i] for i in self.bare_names() if self.lemmas[i] in lemmas]
        name = self._chance.choice(names)
        if len(set(shared)) != 1 or name in self.tokens:
            return None
        return " ".join(
            name if lemma == shared[0] else token
            for token, lemma in zip(self.tokens, self.lemmas, strict=True)
        )

    def names(self, *, of_places: bool) -> list[str]:
        return [self.tokens[i] for i in self.bare_names() if self._is_place[i] == of_places]

    def negated(self, among: Sequence[int] | None = None) -> str | None:
        """The sentence with its first verb negated, or its first verb whose lemma is `among` those given."""
        verbs = [i for i in self.places(Pos.VERB) if among is None or self.lemmas[i] in among][:1]
        if not verbs or self._traits[verbs[0]] & (_ATTACHED | Trait.FUTURE):
            return None
        negator = "لم" if self._traits[verbs[0]] & Trait.PAST else "لا"
        return self._replace(verbs, [negator, self.tokens[verbs[0]]])

    def hedged(self) -> str | None:
        """The sentence as a guess, a rumour or a condition."""
        if not self.places(Pos.VERB):
            return None
        frame = self._chance.choice(_HEDGING_FRAMES)
        return frame.format(" ".join(self.tokens).rstrip(" ."))

    def quantified(self, quantifier: str) -> str | None:
        """The sentence with a quantifier before its first definite plural."""
        wanted = Trait.PLURAL | Trait.DEFINITE
        places = [
            i
            for i in self.places(Pos.NOUN)
            if self._traits[i] & (wanted | _ATTACHED) == wanted and (i == 0 or self._pos[i - 1] != Pos.NOUN)
        ][:1]
        return self._replace(places, [quantifier, *(self.tokens[i] for i in places)])

    def restricted(self) -> tuple[str, str] | None:
        """The sentence about all of some described things, and about all such things whatever."""
        wanted = Trait.PLURAL | Trait.DEFINITE
        places = [
            i
            for i in self.places(Pos.ADJ)
            if i and self._pos[i - 1] == Pos.NOUN and self._traits[i - 1] & (wanted | _ATTACHED) == wanted
            if self._traits[i] & (Trait.DEFINITE | _ATTACHED) == Trait.DEFINITE
        ]
        if not places:
            return None
        at, tokens = places[0], self.tokens
        head = [*tokens[: at - 1], self._chance.choice(["كل", "جميع"]), tokens[at - 1]]
        return " ".join(head + tokens[at:]), " ".join(head + tokens[at + 1 :])

    def with_names_swapped(self) -> str | None:
        """The sentence with two lone names, in different roles, changing places."""
        names = self.places(Pos.NAME)
        lone = [i for i in self.bare_names() if i - 1 not in names and i + 1 not in names]
        if (
            len(lone) != 2
            or len(names) != 2
            or not self.places(Pos.VERB)
            or any(c & Cue.MUTUAL for c in self._cues)
        ):
            return None
        tokens, (a, b) = list(self.tokens), lone
        tokens[a], tokens[b] = tokens[b], tokens[a]
        return " ".join(tokens) if tokens != self.tokens else None

    def _replace(self, places: list[int], tokens: list[str]) -> str | None:
        if not places:
            return None
        place = self._chance.choice(places)
        return " ".join([*self.tokens[:place], *tokens, *self.tokens[place + 1 :]])
