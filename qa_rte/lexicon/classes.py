"""What kind of thing a word mostly stands for."""

from enum import IntEnum


class WordClass(IntEnum):
    """Bits of `Lexicon.classes`."""

    PERSON = 1 << 0  # a role or kind of person: رئيس, مؤلف
    PERSON_NAME = 1 << 1
    PLACE = 1 << 2  # a kind of place: مدينة, نهر, مطار
    PLACE_NAME = 1 << 3
    NATIONALITY = 1 << 4  # the adjective of a place or people: مصري
    ORGANIZATION = 1 << 5  # a kind of organisation, or the name of one
    TIME = 1 << 6
    QUANTITY = 1 << 7  # a number, a unit, or what is measured: متر, طول, سعر
    COUNTRY = 1 << 8
    CITY = 1 << 9
    LANGUAGE = 1 << 10
    COLOR = 1 << 11
    ANIMAL = 1 << 12
    PLANT = 1 << 13
    FOOD = 1 << 14
    SUBSTANCE = 1 << 15
    BODY_PART = 1 << 16
    DISEASE = 1 << 17
    CURRENCY = 1 << 18
