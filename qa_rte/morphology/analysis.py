"""An analysis of a token is a stem set in a frame of affixes."""

from operator import itemgetter
from typing import NamedTuple


class Stem(NamedTuple):
    """One stem of a lemma, such as its plural or its imperfect."""

    spelling: str
    category: str  # Buckwalter's class, which decides the affixes that it takes
    kind: str  # decides how likely each affix is: a key of `affixes` in morphology.toml
    lemma: str
    pos: int
    root: str = ""
    traits: int = 0
    role: str = ""  # what the word tells about its neighbours, where its part of speech says too little
    weight: float = 1.0  # expected count per billion words
    zipf: int = 0


class Frame(NamedTuple):
    """The affixes around a stem, in their standard spelling."""

    prefix: str = ""
    suffix: str = ""
    weight: float = 1.0  # the share of a stem's uses that have these affixes
    traits: int = 0
    particles: int = 0  # letters of conjunction and preposition
    lead: int = 0  # letters of all proclitics: those, and the article or future marker
    tail: int = 0  # letters of the attached pronoun
    accusative: bool = False  # ends in the alif of the indefinite accusative


class Analysis(NamedTuple):
    weight: float
    spelling: str  # the whole token in its standard spelling
    stem: Stem
    frame: Frame


by_weight = itemgetter(0)
