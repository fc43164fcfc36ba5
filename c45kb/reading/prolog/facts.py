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
    numeric: bool = False  # known to hold only numbers and missing values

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
_FACT = r"(\w++)\((%s)(?:\[(%s)\])?+\)\.(?:\s++|%%[^\n]*+)*+"
_BARE_FACT = re.compile(_FACT % (r"[^\[)]*+", r"[^\]]*+"))
_QUOTING_FACT = re.compile(_FACT % (r"(?:[^'\[)]++|'[^']*+')*+", r"(?:[^'\]]++|'[^']*+')*+"))
_CELL = re.compile(r"(?:[^,']++|'[^']*+')++")
_KEY = re.compile(r"\s*(?:([a-z]\w*)|'([^']*)')\s*([=-])")
_NUMERIC = dict.fromkeys(b"-0123456789.e_, \n")


def decode_run(run: str, offset: int, operators: Operators, read_term: Callable[[str], Value]) -> list[Facts]:
    """The facts of a run, grouped by shape. `read_term` reads whatever is not a simple value."""
    shapes = defaultdict[tuple[str, int, int], list[re.Match[str]]](list)
    fact, n_cells = (_QUOTING_FACT, _count_quoted) if "'" in run else (_BARE_FACT, _count)
    for match in fact.finditer(run):
        name, arguments, items = match.groups()
        shapes[name, n_cells(arguments) - (items is not None), n_cells(items) if items else 0].append(match)
    groups = []
    for (name, n_arguments, n_items), matches in shapes.items():
        cells = _split(("" if n_items else ",").join([match[2] for match in matches]))
        values = [
            _decode(cells[i : n_arguments * len(matches) : n_arguments], operators, read_term)
            for i in range(n_arguments)
        ]
        items = (
            _decode_lists(",".join([match[3] for match in matches]), n_items, operators, read_term) if n_items else None
        )
        groups.append(Facts(name, [offset + match.start() for match in matches], values, items))
    return groups


def _count(text: str) -> int:
    return text.count(",") + 1


def _count_quoted(text: str) -> int:
    return _count("".join(text.split("'")[::2]))


def _split(text: str) -> list[str]:
    return _CELL.findall(text) if "'" in text and "," in "".join(text.split("'")[1::2]) else text.split(",")


def _decode_lists(text: str, width: int, operators: Operators, read_term: Callable[[str], Value]) -> list[Items]:
    if (numbers := _numbers(text)) is not None:
        return [Items(numbers[i::width], numeric=True) for i in range(width)]
    cells = _split(text)
    return [_decode_items(cells[i::width], operators, read_term) for i in range(width)]


def _numbers(text: str) -> list[Value] | None:
    """The cells, if they are all numbers or missing. JSON spells numbers as Prolog does, and tells 1 from 1.0."""
    if text[:99].translate(_NUMERIC) or text.translate(_NUMERIC):
        return None
    try:
        return json.loads(f"[{text.replace('_', 'NaN')}]", parse_constant=lambda _: ANONYMOUS)
    except ValueError:
        return None


def _decode_items(cells: Sequence[str], operators: Operators, read_term: Callable[[str], Value]) -> Items:
    key = _KEY.match(cells[0])
    if key and (key[1] or "") not in operators:
        column = "\0" + "\0".join(cells)
        if column.count("\0" + key[0]) == len(cells):
            numbers = _numbers(column.replace("\0" + key[0], ",")[1:])
            return Items(
                numbers or _decode(column.split("\0" + key[0])[1:], operators, read_term), key[1] or key[2], key[3]
            )
    return Items(_decode(cells, operators, read_term))


def _decode(cells: Sequence[str], operators: Operators, read_term: Callable[[str], Value]) -> list[Value]:
    if not cells[0].translate(_NUMERIC) and (numbers := _numbers(",".join(cells))) is not None:
        return numbers
    values = {cell: _cell(cell.strip(), operators, read_term) for cell in set(cells)}
    return list(map(values.__getitem__, cells))


def _cell(text: str, operators: Operators, read_term: Callable[[str], Value]) -> Value:
    if PLAIN_ATOM.fullmatch(text):
        return text
    if text[0] == text[-1] == "'" and text.count("'") == 2:
        return text[1:-1]
    if (key := _KEY.match(text)) and key[1] not in operators:
        return Term(key[3], key[1] or key[2], _cell(text[key.end() :].strip(), operators, read_term))
    return (_numbers(text) or [read_term(text)])[0]
