"""The real CAMeL Tools library, on a small database in its own format."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from qa_rte.errors import ResourceError
from qa_rte.morphology import camel

needs_camel = pytest.mark.skipif(find_spec("camel_tools") is None, reason="needs the camel extra")

FEATURES = "diac lex bw root pos prc0 prc1 prc2 enc0 asp per gen num pos_lex_logprob"
NO_AFFIXES = "prc0:0 prc1:0 prc2:0 enc0:0"
PREFIXES = [
    ("", "P0", "diac:"),
    ("وبال", "PAl", "diac:وَبِال prc2:wa_conj prc1:bi_prep prc0:Al_det"),
    ("لل", "PAl", "diac:لِل prc1:li_prep prc0:Al_det"),
]
SUFFIXES = [("", "S0", "diac:"), ("هم", "SPron", "diac:هُم enc0:3mp_poss")]
STEMS = [
    ("كتب", "V", "diac:كَتَبَ lex:كَتَب_1 root:ك.ت.ب pos:verb asp:p per:3 pos_lex_logprob:-3"),
    ("كتب", "N", "diac:كُتُب lex:كِتاب_1 root:ك.ت.ب pos:noun num:p pos_lex_logprob:-4"),
    ("ذهب", "V", "diac:ذَهَبَ lex:ذَهَب_1 root:ذ.ه.ب pos:verb asp:p per:3 pos_lex_logprob:-3"),
    ("ذهب", "N", "diac:ذَهَب lex:ذَهَب_2 root:ذ.ه.ب pos:noun pos_lex_logprob:-4"),
    ("في", "V", "diac:فِي lex:فِي_1 root:NTWS pos:prep pos_lex_logprob:-1"),
    ("لم", "V", "diac:لَم lex:لَم_1 root:NTWS pos:part_neg pos_lex_logprob:-2"),
]
DESCRIBE = """
import json, sys
from qa_rte.errors import ResourceError
from qa_rte.morphology import load_analyzer
try:
    words = load_analyzer("camel").describe(sys.argv[1:])
except ResourceError as error:
    print(json.dumps(str(error)))
else:
    rows = [[w.lemma, w.pos.name, w.root, w.prefix, w.stem, w.suffix, w.traits & 7] for w in words]
    print(json.dumps(rows))
"""


def write_catalogue(folder):
    components = {
        name: {"default": "calima-msa-r13", "datasets": {"calima-msa-r13": {"path": name}}}
        for name in ("MorphologyDB", "DisambigMLE")
    }
    (folder / "catalogue.json").write_text(
        json.dumps({"version": "1", "packages": {}, "components": components})
    )


def write_databases(folder):
    sections = {
        "DEFINES": [f"DEFINE {feature} {feature}:*open*" for feature in FEATURES.split()],
        "DEFAULTS": ["DEFAULT pos:noun"],
        "ORDER": [f"ORDER {FEATURES}"],
        "TOKENIZATIONS": [],
        "STEMBACKOFF": [],
        "PREFIXES": ["\t".join(row) for row in PREFIXES],
        "SUFFIXES": ["\t".join(row) for row in SUFFIXES],
        "STEMS": ["\t".join(row) + f" bw:x {NO_AFFIXES}" for row in STEMS],
        "TABLE AB": ["P0 V", "P0 N", "PAl N"],
        "TABLE BC": ["V S0", "N S0", "N SPron"],
        "TABLE AC": ["P0 S0", "P0 SPron", "PAl S0"],
    }
    files = {
        "MorphologyDB/morphology.db": "".join(
            f"{line}\n" for name, lines in sections.items() for line in (f"###{name}###", *lines)
        ),
        "DisambigMLE/model.json": json.dumps(
            {"ذهب": {"diac": "ذَهَب", "lex": "ذَهَب", "bw": "x", "pos": "noun"}}
        ),
    }
    for name, text in files.items():
        path = folder / "data" / name
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")


def describe(folder, *tokens):
    """CAMeL Tools reads its catalogue once, on import, so each case takes a process."""
    environment = os.environ | {"CAMELTOOLS_DATA": str(folder), "HOME": str(folder)}
    command = [sys.executable, "-c", DESCRIBE, *tokens]
    return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


@needs_camel
def test_words_come_from_camels_analyser_and_disambiguator(tmp_path):
    write_catalogue(tmp_path)
    write_databases(tmp_path)
    assert describe(tmp_path, "كتب", "ذهب", "وبالكتب", "للكتب", "كتبهم", "فى", "لم", "وأوباما", "7") == [
        ["كتب", "VERB", "كتب", "", "كتب", "", 0],  # by the database's probabilities
        ["ذهب", "NOUN", "ذهب", "", "ذهب", "", 0],  # by the MLE model, against them
        ["كتاب", "NOUN", "كتب", "وبال", "كتب", "", 0],
        ["كتاب", "NOUN", "كتب", "لل", "كتب", "", 0],
        ["كتاب", "NOUN", "كتب", "", "كتب", "هم", 0],
        ["في", "PARTICLE", None, "", "فى", "", 1],
        ["لم", "PARTICLE", None, "", "لم", "", 2],
        ["اوباما", "NAME", None, "و", "أوباما", "", 4],
        ["7", "NUMBER", None, "", "7", "", 0],
    ]


@needs_camel
def test_without_a_catalogue_nothing_is_downloaded(tmp_path):
    assert "camel_data -i" in describe(tmp_path)
    assert not list(tmp_path.iterdir())


@needs_camel
def test_a_missing_database_gives_the_command(tmp_path):
    write_catalogue(tmp_path)
    assert "camel_data -i" in describe(tmp_path)


def test_a_missing_package_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "camel_tools", None)
    with pytest.raises(ResourceError, match=r'pip install "\.\[camel\]"'):
        camel.camel_analyzer()
