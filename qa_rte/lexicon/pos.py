"""Parts of speech, as the analysers give them and the word tables are keyed."""

from enum import IntEnum


class Pos(IntEnum):
    NOUN = 0
    VERB = 1
    ADJ = 2
    ADV = 3
    NAME = 4
    NUMBER = 5
    PARTICLE = 6
    PUNCT = 7
