"""Arabic that a wrong encoding destroyed before the file reached us."""

import re

LOST = "the Arabic was lost or garbled when the file was saved; save the original again as UTF-8 or .xlsx"
LOST_DIGITS = "Windows-1256 saves digits such as ١٢٣ as ???; save the original again as UTF-8 or .xlsx"

_ARABIC = re.compile("[ء-ي\ufb50-\ufefc]")
# Arabic letters saved as UTF-8 and read as Windows-1256 or -1252, and ال in Windows-1256 read as -1252.
_GARBLED = re.compile("[طظØÙ][\xa1-\xbe\u2020\u2021\u2026\u201e\u02c6][طظØÙ][^\x00-\x7fء-ي]|Çá[À-í]")
_MARKS_AS_A_WORD = re.compile(r"(?<!\S)\?\?")


def is_lost(text: str) -> bool:
    """Whether the letters have become question marks, replacement characters or other letters."""
    if ("??" in text or "\ufffd" in text) and not _ARABIC.search(text):
        return 3 * (text.count("?") + text.count("\ufffd")) >= len(text) or bool(_GARBLED.search(text))
    return bool(_GARBLED.search(text))


def has_lost_digits(text: str) -> bool:
    """For a Windows-1256 file: whether question marks stand where a number would."""
    return bool(_MARKS_AS_A_WORD.search(text))
