"""One pass over a MediaWiki XML dump. Text is dropped as it is read; links stay as 64-bit keys."""

import html
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from qa_rte.arrays import Ragged
from qa_rte.errors import InputError
from qa_rte.resources.wikipedia.titles import page_key
from qa_rte.resources.xml_stream import xml_elements
from qa_rte.store.shipped import word_lists
from qa_rte.store.sources import Source

_ARTICLES, _TEMPLATES, _CATEGORIES = "0", "10", "14"
_TITLE = r"[^\[\]|#{}<>\n]+"
_UNRENDERED = re.compile(r"<(?:!--.*?(?:-->|\Z)|(nowiki|pre|includeonly)>[^<]*</\1>)", re.DOTALL)
_NOT_INCLUDED = re.compile(r"<noinclude>.*?(?:</noinclude>|\Z)|</?includeonly>", re.DOTALL)
_PLAIN_TEMPLATE = re.compile(rf"\{{\{{({_TITLE})\}}\}}")
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e"


class KeyLists:
    """A list of page keys for each page, at eight bytes a key."""

    def __init__(self) -> None:
        self._keys = array("Q")
        self._offsets = array("q", [0])

    def append(self, titles: Iterable[str]) -> None:
        self._keys.extend(map(page_key, titles))
        self._offsets.append(len(self._keys))

    def ragged(self) -> Ragged:
        return Ragged(np.frombuffer(self._keys, np.uint64), np.frombuffer(self._offsets, np.int64))


class Namespace:
    """The pages of one namespace, numbered in the dump's order."""

    def __init__(self) -> None:
        self.titles: list[str] = []
        self.redirects: dict[int, int] = {}  # page number -> key of its target
        self.marked: list[int] = []  # disambiguation pages and their templates, or hidden categories
        self.links = KeyLists()
        self.categories = KeyLists()
        self.templates = KeyLists()

    def add(
        self,
        title: str,
        redirect: str | None = None,
        marked: bool = False,
        categories: Sequence[str] = (),
        links: Sequence[str] = (),
        templates: Sequence[str] = (),
    ) -> None:
        if redirect is not None:
            self.redirects[len(self.titles)] = page_key(redirect.partition("#")[0])
        elif marked:
            self.marked.append(len(self.titles))
        self.titles.append(title)
        self.categories.append(categories)
        self.links.append(links)
        self.templates.append(templates)


@dataclass
class Dump:
    articles: Namespace = field(default_factory=Namespace)
    categories: Namespace = field(default_factory=Namespace)
    templates: Namespace = field(default_factory=Namespace)


class Markup:
    """Finds links, categories and markers in the wikitext of one wiki."""

    def __init__(self, category_namespace: str) -> None:
        lists = word_lists("wikipedia")
        templates, switches = lists["templates"], lists["switches"]
        prefix = rf"[ _]*(?i:{_either([category_namespace, 'Category'])})[ _]*:"
        self.links = re.compile(rf"\[\[(?!{prefix}):?({_TITLE})(?=[|#\]])").findall
        self.categories = re.compile(rf"\[\[{prefix}({_TITLE})(?=[|#\]])").findall
        self._category_redirect = re.compile(
            rf"{_template(templates['category_redirect'])}\|\s*(?:1=)?:?(?:{prefix})?({_TITLE})"
        )
        self._templates = {kind: re.compile(_template(templates[kind]) + "[|}]") for kind in switches}
        self._switches = {kind: re.compile(_either(switches[kind])) for kind in switches}
        self._qualifiers = tuple(f"({word})" for word in lists["disambiguation_titles"])

    def is_disambiguation(self, title: str, text: str) -> bool:
        return title.endswith(self._qualifiers) or self.is_marked("disambiguation", text)

    def is_marked(self, kind: str, text: str) -> bool:
        return self.has_switch(kind, text) or self._templates[kind].search(text) is not None

    def has_switch(self, kind: str, text: str) -> bool:
        return self._switches[kind].search(text) is not None

    def category_redirect(self, text: str) -> str | None:
        found = self._category_redirect.search(text)
        return found[1] if found else None


def read_dump(sources: Iterable[Source]) -> Dump:
    """A dump may come in several parts."""
    dump = Dump()
    for source in sources:
        markup = None
        for element in xml_elements(source, "namespace", "page"):
            if element.get("key") == _CATEGORIES:
                markup = Markup(element.text or "Category")
            elif markup:
                _add_page(dump, element, markup)
        if markup is None:
            raise InputError(
                f"{source.name} is not a MediaWiki dump, such as arwiki-latest-pages-articles.xml.bz2"
            )
    return dump


def _add_page(dump: Dump, page: Any, markup: Markup) -> None:
    # A history dump lists the newest revision last, so that is the one kept here.
    fields = {child.tag.rpartition("}")[2]: child for child in page.iterchildren("*")}
    if not {"title", "ns", "revision"} <= fields.keys():
        return
    number = fields["ns"].text
    spaces = {_ARTICLES: dump.articles, _CATEGORIES: dump.categories, _TEMPLATES: dump.templates}
    if number not in spaces:
        return

    def name(title: str) -> str:
        return title if number == _ARTICLES else title.partition(":")[2]

    title = name(fields["title"].text or "")
    if "redirect" in fields:
        spaces[number].add(title, name(fields["redirect"].get("title", "")))
        return
    text = next((text.text or "" for text in fields["revision"].iterchildren("{*}text")), "")
    text = _rendered(_NOT_INCLUDED.sub("", text) if number == _TEMPLATES else text)
    if number == _ARTICLES:
        marked = markup.is_disambiguation(title, text)
        dump.articles.add(
            title, None, marked, markup.categories(text), markup.links(text), _PLAIN_TEMPLATE.findall(text)
        )
    elif number == _CATEGORIES:
        hidden = markup.is_marked("hidden_category", text)
        dump.categories.add(title, markup.category_redirect(text), hidden, markup.categories(text))
    else:
        dump.templates.add(title, None, markup.has_switch("disambiguation", text))


def _rendered(text: str) -> str:
    """Wikitext less the parts that MediaWiki does not take links from."""
    text = _UNRENDERED.sub("", text)
    if "&" in text:
        text = html.unescape(text)
    for mark in _DIRECTION_MARKS:
        text = text.replace(mark, "")
    return text


def _either(names: Iterable[str]) -> str:
    return "|".join("[ _]".join(map(re.escape, name.split())) for name in names)


def _template(names: Iterable[str]) -> str:
    return rf"\{{\{{\s*(?i:{_either(names)})\s*"
