"""Clauses, and how far each negator, hedge and preposition reaches."""

from typing import TYPE_CHECKING

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.lazy import lazy
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait

if TYPE_CHECKING:
    from qa_rte.alignment.sentences import Sentences

ROLE_CUES = Cue.SOURCE | Cue.GOAL | Cue.LOCATION | Cue.UPON | Cue.COMPANY | Cue.ABOUT | Cue.BEFORE | Cue.AFTER
SUPPOSED = Cue.DOUBT | Cue.CONDITION | Cue.INTENT
# Roles that an attached preposition gives. They reuse bits that are not role cues.
ROLE_BI = 1
ROLE_LI = 2
_REACH = 3
_DEFINITE = Trait.DEFINITE.value | Trait.PRONOUN_SUFFIX.value


class Scopes:
    """Each array has one value for each content word of the batch."""

    def __init__(self, sentences: "Sentences") -> None:
        self._sentences = sentences
        cues, traits = sentences.token_cues, sentences.token_traits
        following = sentences.following(cues)
        is_verb = sentences.token_is_verb
        negator = traits & Trait.NEGATOR.value != 0
        # دون before a number means "under".
        narrow = (cues & Cue.NARROW_NEGATOR != 0) & (
            sentences.following(sentences.token_pos) != Pos.NUMBER.value
        )
        exceptive = cues & Cue.EXCEPTIVE != 0
        means_but = (
            exceptive & (following & Cue.COMPLEMENTIZER != 0) & (sentences.previous(cues) & Cue.SOURCE == 0)
        )

        opens = (cues & Cue.BOUNDARY != 0) | means_but
        opens |= (traits & Trait.CONJUNCTION.value != 0) & (is_verb | negator & ~narrow)
        opens[sentences.token_offsets[:-1]] = True
        self._open_clauses(opens)
        # In المريض الذي لم يتناول الدواء تعافى, the second verb is back in the main clause.
        led = sentences.previous(is_verb | negator | (cues & Cue.COMPLEMENTIZER != 0))
        resumes = is_verb & ~led & (self._earlier_in_clause(is_verb & sentences.is_content) > 0)
        self._open_clauses(opens := opens | resumes & (cues[self._clause_start] & Cue.RELATIVE != 0))

        wide = negator & (cues & Cue.NARROW_NEGATOR == 0) & (following & Cue.NEGATION_IDIOM == 0)
        # لم ... إلا affirms: the exception cancels the negator before it.
        excepts = exceptive & ~means_but & (self._earlier_in_clause(wide) > 0)
        wide &= np.bincount(self._clause, excepts)[self._clause] == 0
        # So does لم ... فحسب بل.
        is_contrasted = np.append(cues[opens][1:] & Cue.CONTRAST != 0, False)
        is_contrasted[self._clause[sentences.token_offsets[1:] - 1]] = False
        wide &= ~(is_contrasted & (np.bincount(self._clause, cues & Cue.ONLY != 0) > 0))[self._clause]
        narrow &= ~means_but & ~excepts
        denial = (cues & Cue.DENIAL != 0) | exceptive & ~means_but & ~excepts & (
            cues & Cue.NARROW_NEGATOR == 0
        )

        at = sentences.token_of
        self.clause = self._clause[at]
        self.is_negator = (wide | narrow)[at]
        self.is_denial = denial[at]
        self.denied = self._earlier_in_clause(denial)[at] > 0
        flips = self._earlier_in_clause(wide | denial)[at] + self._of_previous_word(narrow[at])
        self.negated = flips % 2 == 1
        # ليس كل says only "some".
        is_all = (cues & Cue.ALL != 0) & sentences.following(sentences.is_content)
        not_all = is_all & (self._earlier_in_clause(wide) > 0)
        self.sentence_cues = np.bitwise_or.reduceat(
            np.where(not_all, Cue.SOME | Cue.NOT_ALL, cues), sentences.token_offsets[:-1]
        )
        # Where a class says more than its members: no fruit, and all fruit, take in oranges.
        self.is_downward = self.negated ^ sentences.previous(is_all)[at]
        self._denial, self._is_affirmed = denial, (self._earlier_in_clause(wide) == 0)[at]
        # A negator is about the first word after it that is not its subject: ليس الجو باردا is about باردا.
        subject = (traits & _DEFINITE != 0) | (sentences.token_pos == Pos.NAME.value)
        could_be = (
            sentences.is_content
            & ~negator
            & (is_verb | ~subject | ~sentences.following(sentences.is_content))
        )
        seen = np.cumsum(could_be)
        is_first = could_be & (seen - np.maximum.accumulate(seen * (wide | denial)) == 1)
        self.is_head = is_first[at] | self._of_previous_word(narrow[at] | denial[at])

    @lazy
    def token_item(self) -> Array:
        """For each token, the number of its clause or, within one, of its item in a list."""
        sentences = self._sentences
        joins = (sentences.token_traits & Trait.CONJUNCTION.value != 0) | (
            sentences.token_cues & Cue.AND != 0
        )
        return np.cumsum(self._opens | joins)

    @lazy
    def hedges(self) -> Array:
        """The `DOUBT`, `CONDITION`, `INTENT` and `FUTURE` cues that each word falls under."""
        sentences = self._sentences
        cues, traits = sentences.token_cues, sentences.token_traits
        future = (cues & Cue.FUTURE != 0) | (traits & Trait.FUTURE.value != 0)
        # A condition governs its whole sentence, whichever part comes first.
        conditions = np.logical_or.reduceat(self._is_condition, sentences.token_offsets[:-1])
        hedges = Cue.CONDITION * conditions[sentences.token_sentence]
        hedges |= Cue.DOUBT * (self._earlier_in_clause(self._is_doubt) > 0)
        hedges |= Cue.INTENT * (self._earlier_in_clause(cues & Cue.INTENT != 0) > 0)
        hedges |= Cue.FUTURE * (self._earlier_in_clause(future) + future > 0)
        return hedges[sentences.token_of]

    @lazy
    def is_supposed(self) -> Array:
        """Whether a hedge or a denial governs each word closely, with no negation to complicate it."""
        hedges = self._is_doubt | self._is_condition | (self._sentences.token_cues & Cue.INTENT != 0)
        return (self._soon_after(hedges) & ~self.negated | self._soon_after(self._denial)) & self._is_affirmed

    @lazy
    def roles(self) -> Array:
        """The preposition that governs each word's phrase, as a role cue, or zero."""
        sentences = self._sentences
        traits = sentences.token_traits
        marked = sentences.previous(sentences.token_cues) & ROLE_CUES
        marked |= ROLE_BI * (traits & Trait.WITH_BI.value != 0) | ROLE_LI * (
            traits & Trait.WITH_LI.value != 0
        )
        cues = sentences.token_cues
        agent = (cues & Cue.AGENT != 0) & (sentences.previous(cues) & (Cue.SOURCE | Cue.UPON) != 0)
        marked[sentences.previous(agent)] = Cue.AGENT
        nominal = sentences.is_content & (sentences.token_pos != Pos.VERB.value)
        opens = (marked != 0) | ~nominal | ~sentences.previous(nominal)
        return marked[opens][np.cumsum(opens) - 1][sentences.token_of]

    @lazy
    def _is_doubt(self) -> Array:
        sentences = self._sentences
        cues, traits = sentences.token_cues, sentences.token_traits
        present_verb = sentences.token_is_verb & (traits & Trait.PAST.value == 0)
        unsure = (cues & Cue.SURE != 0) & (sentences.previous(traits) & Trait.NEGATOR.value != 0)
        return (cues & Cue.DOUBT != 0) | (cues & Cue.MAYBE != 0) & sentences.following(present_verb) | unsure

    @lazy
    def _is_condition(self) -> Array:
        sentences = self._sentences
        cues, opening = sentences.token_cues, sentences.token_offsets[:-1]
        is_condition = cues & Cue.CONDITION != 0
        # إن opens a condition before a verb, and an assertion before a noun.
        before_verb = sentences.following(sentences.token_is_verb)
        is_condition[opening] |= (before_verb & (cues & Cue.COMPLEMENTIZER != 0))[opening]
        return is_condition

    def _soon_after(self, marks: Array) -> Array:
        """Whether each word is among the first few after a marked token of its clause."""
        words = np.cumsum(self._sentences.is_content)
        is_near = words - np.maximum.accumulate(words * marks) <= _REACH
        return (is_near & (self._earlier_in_clause(marks) > 0))[self._sentences.token_of]

    def _open_clauses(self, opens: Array) -> None:
        self._opens = opens
        self._clause = np.cumsum(opens) - 1
        self._clause_start = np.flatnonzero(opens)[self._clause]

    def _earlier_in_clause(self, marks: Array) -> Array:
        earlier = np.cumsum(marks) - marks
        return earlier - earlier[self._clause_start]

    def _of_previous_word(self, marks: Array) -> Array:
        shifted = np.zeros(len(marks), bool)
        shifted[1:] = marks[:-1] & (self.clause[1:] == self.clause[:-1])
        return shifted
