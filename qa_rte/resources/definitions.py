"""The user's wordnet and dictionary as definitions for Lesk, pinned by their fingerprints."""

from collections.abc import Mapping, Sequence

from qa_rte.errors import ResourceError
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.resources.store import add_command, is_added, open_resource
from qa_rte.resources.wordlists import WordRows
from qa_rte.resources.wordnet import AddedWordnet

DEFINING = ("wordnet", "dictionary")


def added_definitions() -> dict[str, str]:
    """The name and fingerprint of each added resource that holds definitions, for a model to record."""
    return {name: open_resource(name).fingerprint for name in DEFINING if is_added(name)}


class AddedDefinitions:
    """Exactly the resources in `recorded`: other added ones are ignored, and changed ones refused."""

    def __init__(self, recorded: Mapping[str, str], taxonomy: Taxonomy) -> None:
        resources = {}
        for name, fingerprint in recorded.items():
            if not is_added(name) or open_resource(name).fingerprint != fingerprint:
                raise ResourceError(
                    f"the model was trained with a {name} resource ({fingerprint}) that is not the one added "
                    f"here; run `{add_command(name)}` with the same files, or train it again"
                )
            resources[name] = open_resource(name)
        self.files = [resource.path for resource in resources.values()]
        wordnet, dictionary = map(resources.get, DEFINING)
        self._wordnet = AddedWordnet(wordnet.arrays, taxonomy) if wordnet else None
        self._dictionary = WordRows(dictionary.arrays, any_cell=False) if dictionary else None

    def of_synset(self, synset: int) -> Sequence[str]:
        return self._wordnet.glosses(synset) if self._wordnet else ()

    def of_lemma(self, lemma: str) -> Sequence[str]:
        return self._dictionary(lemma) if self._dictionary else ()
