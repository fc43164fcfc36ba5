"""Numbers as people write them in tables."""

from __future__ import annotations

from typing import NamedTuple

import polars as pl

from c45kb.reading.columns import FEW_VALUES

_EXPONENT = r"([eE][-+]?[0-9]+)?"
_PATTERNS = {
    ".": rf"^[-+]?(([1-9][0-9]{{0,2}}([, '][0-9]{{3}})+|[0-9]+)(\.[0-9]*)?|\.[0-9]+){_EXPONENT}$",
    ",": rf"^[-+]?(([1-9][0-9]{{0,2}}([. '][0-9]{{3}})+|[0-9]+)(,[0-9]*)?|,[0-9]+){_EXPONENT}$",
}
_SIGNS = r"^([-+]?)[$€£¥] ?| ?[%$€£¥]$"
_UNIT = r"^[-+]?[0-9][0-9.,]* ?([^\s0-9.,-][^\s0-9]{0,7})$"


class Readings(NamedTuple):
    """A column's cells as numbers, under each decimal mark. A cell that is no number is null."""

    point: pl.Series
    comma: pl.Series
    units: pl.Series | None = None  # what was taken off each cell

    def under(self, mark: str) -> pl.Series:
        return self.point if mark == "." else self.comma

    @property
    def any_number(self) -> bool:
        return self.point.count() > 0 or self.comma.count() > 0

    @property
    def mark(self) -> str | None:
        """The decimal mark, if only one makes sense of the cells."""
        difference = self.point.null_count() - self.comma.null_count()
        return None if difference == 0 else "." if difference < 0 else ","


def readings(texts: pl.Series) -> Readings:
    """Reads trimmed cells."""
    plain = texts.cast(pl.Float64, strict=False).fill_nan(None)
    if plain.null_count() == texts.null_count():
        if not texts.str.contains(".", literal=True).any():
            return Readings(plain, plain)
        return Readings(plain, _parsed(texts, ","))
    tidy = (
        texts.str.normalize("NFKC")
        .str.replace(r"^[−–]", "-")
        .str.replace(r"^\(([0-9.,$€£ ]+)\)$|^([0-9.,]+)-$", "-${1}${2}")
    )
    signs, tidy = tidy.str.extract(r"([%$€£¥])"), tidy.str.replace_all(_SIGNS, "${1}")
    units = tidy.str.extract(_UNIT)
    if units.null_count() == tidy.null_count() and units.drop_nulls().n_unique() == 1:
        measured = tidy.n_unique() > FEW_VALUES or tidy.str.contains(r"[0-9][.,][0-9]").any()  # not `3 speed`
        if measured:
            signs, tidy = units, tidy.str.strip_suffix(units.drop_nulls()[0]).str.strip_chars()
    infinite = plain.is_infinite()
    point, comma = (plain.zip_with(infinite, _parsed(tidy, mark)) for mark in ".,")
    return Readings(point, comma, signs if signs.null_count() < len(signs) else None)


def _parsed(texts: pl.Series, mark: str) -> pl.Series:
    valid = pl.select(pl.when(texts.str.contains(_PATTERNS[mark])).then(texts)).to_series()
    digits = valid.str.replace_all("[, ']" if mark == "." else "[. ']", "").str.replace(",", ".", literal=True)
    return digits.cast(pl.Float64, strict=False)
