"""Stream the elements of a large XML file, with a progress bar."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from tqdm import tqdm

from qa_rte.errors import InputError
from qa_rte.store.sources import Source


def xml_elements(source: Source, *tags: str) -> Iterator[Any]:
    """Each element with one of these names, in any namespace. It is freed once the next is asked for."""
    with source.binary() as file:
        events = etree.iterparse(file, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False)
        try:
            for _, element in tqdm(events, desc="Reading", unit=" entries", disable=None, delay=1):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise InputError(f"{source.name} is cut short or is not XML: {error.msg}") from error
