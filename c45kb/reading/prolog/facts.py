"""Facts of one shape, held as columns, and the decoding of a run of plain facts into them."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from c45kb.values.operators import Operators
from c45kb.values.terms import ANONYMOUS, PLAIN_ATOM, Term, Value


class Items(NamedTuple):
    """One place in the facts' lists. With a key, each element is `key = value` or `key-value`."""

    values: list[Value]
    key: str | None = None
    operator: str = "="

    def terms(self) -> list[Value]:
        return self.values if self.key is None else [Term(self.operator, self.key, value) for value in self.values]


class Facts(NamedTuple):
    """Facts `name(arguments..., [items...])`, or `name(arguments...)` when `items` is None."""

    name: str
    offsets: Sequence[int]
    arguments: list[list[Value]]
    items: list[Items] | None = None

    @staticmethod
    def of(fact: Term, offset: int) -> Facts:
        *arguments, last = fact.args
        if not isinstance(last, list):
            return Facts(fact.name, [offset], [[argument] for argument in fact.args])
        items = [Items([item.args[1]], item.args[0], item.name) if is_pair(item) else Items([item]) for item in last]
        return Facts(fact.name, [offset], [[argument] for argument in arguments], items)

    @property
    def indicator(self) -> tuple[str, int]:
        return self.name, len(self.arguments) + (self.items is not None)

    def rows(self) -> Iterator[tuple[int, tuple[Value, ...]]]:
        """Each fact's offset and arguments."""
        columns = list(self.arguments)
        if self.items is not None:
            lists = zip(*(items.terms() for items in self.items), strict=True)
            columns.append([*map(list, lists)] if self.items else [[] for _ in self.offsets])
        return zip(self.offsets, zip(*columns, strict=True), strict=True)


def is_pair(item: Value) -> bool:
    return isinstance(item, Term) and item.name in ("=", "-") and len(item.args) == 2 and isinstance(item.args[0], str)


# The grammar has checked the run, so these only have to find its parts.
_FACT = re.compile(r"(\w+)\(((?:[^'\[)]++|'[^']*+')*+)(?:\[((?:[^'\]]++|'[^']*+')*+)\]\s*)?\)\.(?:\s++|%[^\n]*+)*+")
_CELL = re.compile(r"(?:[^,']++|'[^']*+')++")
_KEY = re.compile(r"\s*(?:([a-z]\w*)|'([^']*)')\s*([=-])")
_NUMBERS = re.compile(r"[-0-9._\s,]*+(?:(?<=[0-9])e[-0-9._\s,]++)*+")


def decode_run(run: str, offset: int, operators: Operators, read_term: Callable[[str], Value]) -> list[Facts]:
    """The facts of a run, grouped by shape. `read_term` reads whatever is not a simple value."""
    shapes: dict[tuple[str, int, int], tuple[list[int], list[list[str]]]] = defaultdict(lambda: ([], []))
    for match in _FACT.finditer(run):
        name, arguments, items = match.groups()
        cells = _split(arguments if items is None else arguments.rstrip()[:-1])
        n_arguments = len(cells)
        if items is not None:
            cells += _split(items)
        offsets, rows = shapes[name, n_arguments, len(cells)]
        offsets.append(offset + match.start())
        rows.append(cells)
    groups = []
    for (name, n_arguments, _), (offsets, rows) in shapes.items():
        columns = list(zip(*rows, strict=True))
        values = [_decode(column, read_term) for column in columns[:n_arguments]]
        lists = [_decode_items(column, operators, read_term) for column in columns[n_arguments:]]
        groups.append(Facts(name, offsets, values, lists or None))
    return groups


def _split(text: str) -> list[str]:
    return _CELL.findall(text) if "'" in text else text.split(",")


def _decode_items(cells: Sequence[str], operators: Operators, read_term: Callable[[str], Value]) -> Items:
    key = _KEY.match(cells[0])
    if key and (key[1] or "") not in operators:
        values = ("\0" + "\0".join(cells)).split("\0" + key[0])[1:]
        if len(values) == len(cells):
            return Items(_decode(values, read_term), key[1] or key[2], key[3])
    return Items(_decode(cells, read_term))


def _decode(cells: Sequence[str], read_term: Callable[[str], Value]) -> list[Value]:
    joined = ",".join(cells)
    if _NUMBERS.fullmatch(joined):
        try:  # JSON spells these numbers as Prolog does, and tells 1 from 1.0
            return json.loads(f"[{joined.replace('_', 'NaN')}]", parse_constant=lambda _: ANONYMOUS)
        except ValueError:
            pass
    values = {}
    for cell in set(cells):
        text = cell.strip()
        if PLAIN_ATOM.fullmatch(text):
            values[cell] = text
        else:
            values[cell] = text[1:-1] if text[0] == text[-1] == "'" and text.count("'") == 2 else read_term(text)
    return list(map(values.__getitem__, cells))
