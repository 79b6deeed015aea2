import numpy as np
import pytest

from qa_rte.errors import InputError
from qa_rte.lexicon import load_lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Link


@pytest.fixture(scope="module")
def taxonomy():
    return load_lexicon().taxonomy


@pytest.fixture(scope="module")
def shallow():
    return load_lexicon().shallow_taxonomy


def meeting(taxonomy, a, b):
    lcs, depth, length = (int(x[0]) for x in taxonomy.meet([taxonomy.find(a)], [taxonomy.find(b)]))
    return taxonomy.name(lcs) if lcs >= 0 else None, depth, length


# Recorded from NLTK's reader: lowest_common_hypernyms, shortest_path_distance and wup_similarity.
@pytest.mark.parametrize(
    ("a", "b", "lcs", "length", "wup"),
    [
        ("dog.n.01", "cat.n.01", "carnivore.n.01", 4, 0.857143),
        ("father.n.01", "mother.n.01", "parent.n.01", 2, 0.923077),
        ("cairo.n.02", "paris.n.01", "national_capital.n.01", 2, 0.909091),
        ("village.n.02", "countryside.n.01", "geographical_area.n.01", 4, 0.750000),
        ("teacher.n.01", "hospital.n.01", "whole.n.02", 12, 0.400000),
        ("noon.n.01", "string.n.01", "entity.n.01", 16, 0.111111),
        ("run.v.01", "walk.v.01", "travel.v.01", 3, 0.400000),
        ("whisper.v.01", "shout.v.01", "talk.v.02", 2, 0.800000),
    ],
)
def test_agrees_with_nltk(taxonomy, a, b, lcs, length, wup):
    assert meeting(taxonomy, a, b)[::2] == (lcs, length)
    assert taxonomy.wup([taxonomy.find(a)], [taxonomy.find(b)])[0] == pytest.approx(wup, abs=1e-6)


def test_where_nltk_chooses_another_subsumer(taxonomy):
    # NLTK ranks subsumers by their shortest way to the root, and so takes container and organism.
    assert meeting(taxonomy, "car.n.01", "bicycle.n.01") == ("wheeled_vehicle.n.01", 9, 4)
    assert meeting(taxonomy, "einstein.n.01", "poet.n.01") == ("person.n.01", 7, 6)
    # NLTK takes substance, which is deeper but off the shortest path.
    assert meeting(taxonomy, "water.n.01", "gold.n.03") == ("matter.n.03", 3, 8)


def test_parts_of_speech_and_verb_trees_do_not_meet(taxonomy):
    assert meeting(taxonomy, "city.n.01", "run.v.01") == (None, 0, -1)
    assert meeting(taxonomy, "eat.v.01", "think.v.03") == (None, 0, -1)


def test_what_is_known_of_a_synset(taxonomy):
    city = taxonomy.find("city.n.01")
    assert taxonomy.words(city) == ["city", "metropolis", "urban center"]
    assert taxonomy.gloss(city).startswith("a large and densely populated urban area")
    assert taxonomy.offset(city) == 8524735
    assert taxonomy.at_offset("n", 8524735) == city
    assert taxonomy.at_offset("v", 8524735) == taxonomy.at_offset("r", 99999999) == -1
    assert taxonomy.lexfile_names[taxonomy.lexfiles[city]] == "noun.location"
    cairo = taxonomy.find("cairo.n.02")
    assert taxonomy.is_a(cairo, city)
    assert taxonomy.is_instance[[cairo, city]].tolist() == [True, False]
    assert taxonomy.tagged_counts[city] > taxonomy.tagged_counts[taxonomy.find("city.n.03")]


def test_root_and_plural_rows_are_not_members(taxonomy):
    city = taxonomy.find("city.n.01")
    assert (taxonomy.arabic(city), taxonomy.arabic_roots(city)) == (["مدينة"], ["مدن"])
    assert taxonomy.in_arabic_wordnet.sum() > 9_900


def test_derivational_links_lead_from_verbs_to_nouns(taxonomy):
    assert taxonomy.find("teacher.n.01") in taxonomy.links(Link.DERIVATION)[taxonomy.find("teach.v.01")]


@pytest.mark.parametrize("name", ["city.n.99", "city", "", "مدينة"])
def test_an_unknown_name_is_refused(taxonomy, name):
    with pytest.raises(InputError, match="no synset"):
        taxonomy.find(name)


def test_the_shallow_view_has_the_papers_shape(shallow):
    assert ((shallow.depths == 1) & (shallow.pos == Pos.NOUN)).sum() == 9
    assert shallow.depths[shallow.find("bus.n.01")] == 8
    assert meeting(shallow, "father.n.01", "mother.n.01")[2] == 2
    assert meeting(shallow, "journey.n.01", "bus.n.01") == (None, 0, -1)


def test_only_arabic_wordnets_synsets_have_children_in_the_shallow_view(shallow):
    parents = np.unique(shallow.parents.values)
    assert (shallow.in_arabic_wordnet[parents] | (shallow.depths[parents] == 1)).all()


def test_the_arrays_cannot_be_changed(taxonomy):
    with pytest.raises(ValueError, match="read-only"):
        taxonomy.parents.values[0] = 1
