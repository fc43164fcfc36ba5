"""CSV and other delimited text."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, repeat
from pathlib import Path

import polars as pl

from c45kb.reading.columns import column_names
from c45kb.reading.options import Reading
from c45kb.reading.tables.layout import SAMPLE, Row, Sheet, find_layout, is_blank, is_total, sheet_of
from c45kb.reading.text import LARGE, Text, blocks, opened
from c45kb.values import limits
from c45kb.values.errors import InputError

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
BLOCK = 1 << 24  # bytes that Polars gets at a time. Given a whole file, it keeps a copy
_PLAIN_OR_EMPTY = re.compile(r"-?(?!0[0-9]+$)[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def read_delimited(data: Text, source: str, reading: Reading) -> Sheet:
    delimiter = reading.delimiter
    if hint := re.match(r'"?sep=([,;\t|])"?\n', next(_lines(data), "")):
        data, delimiter = "".join(["\n", *islice(_lines(data), 1, None)]).encode(), delimiter or hint[1]
    delimiter = delimiter or _sniff(data, source)
    sheet = _read_regular(data, delimiter, source, reading) if isinstance(data, Path) or len(data) > LARGE else None
    sheet = sheet or sheet_of(list(_rows(data, delimiter, source)), reading, source)
    sheet.decimal = None if delimiter == ";" else "."
    sheet.quoted = _quoted_numbers(data, delimiter, sheet)
    if delimiter != ",":
        sheet.remarks.insert(0, f"The cells are separated by {DELIMITERS.get(delimiter, delimiter)}.")
    return sheet


def _lines(data: Text) -> Iterator[str]:
    with io.TextIOWrapper(opened(data), "utf-8-sig") as lines:
        yield from lines


def _rows(data: Text, delimiter: str, source: str) -> Iterator[Row]:
    reader, line = csv.reader(_lines(data), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_swallows_rows(cell, delimiter) for cell in cells):
                raise InputError(f"{source}:{line}: a double quote opens here, and is not closed on its line.")
            yield Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{source}:{line}: a quote is not closed, or a cell has {limits.TOKEN.refusal()}") from None


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell of several lines looks like rows of the table."""
    lines = cell.split("\n")
    counts = {line.count(delimiter) for line in lines[1:-1]}
    return (
        len(lines) > 2 and len(counts) == 1 and counts.pop() >= max(1, lines[0].count(delimiter)) and delimiter != " "
    )


def _sniff(data: Text, source: str) -> str:
    """The delimiter that gives the most rows one width. A comma loses a tie, since it may be the decimal mark."""
    scores = {}
    for delimiter in DELIMITERS:
        try:
            widths = Counter(
                len(row.cells) for row in islice(_rows(data, delimiter, source), SAMPLE) if not is_blank(row)
            )
        except InputError:
            widths = Counter(line.count(delimiter) + 1 for line in islice(_lines(data), SAMPLE))
        width, n_rows = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
        scores[delimiter] = (width > 1 and delimiter != " ", n_rows if width > 1 else 0, delimiter != ",", width)
    best = max(scores, key=scores.__getitem__)
    regular_spaces = best == " " and scores[best][1] == sum(1 for line in islice(_lines(data), SAMPLE) if line.strip())
    return best if scores[best][0] or regular_spaces else ","


def _read_regular(data: Text, delimiter: str, source: str, reading: Reading) -> Sheet | None:
    """Reads a large table with Polars, or gives None if anything in it needs a closer look."""
    head = [row for row in islice(_rows(data, delimiter, source), SAMPLE) if not is_blank(row)]
    header, first, remarks = find_layout(head, reading, source)
    if first >= len(head) or delimiter == " " or (not header[-1] and any(header)):
        return None
    names, line = column_names(header, source), head[first].line
    # Columns with decimal points are parsed at once. The others may be codes, whose spelling matters.
    as_text = {reading.target or names[-1], reading.id, *reading.categorical}
    as_text |= {a.name for a in reading.against.attributes if not a.continuous} if reading.against else set()
    plain = not (reading.missing or reading.decimal == ",")
    sample = zip(names, zip(*(row.cells for row in head[first:]), strict=False), strict=False)
    fractions = {name for name, cells in sample if plain and name not in as_text and _are_fractions(cells)}
    for numbers in [fractions, set()] if fractions else [set()]:
        schema = {name: pl.Float64 if name in numbers else pl.String for name in names}
        try:
            read = partial(pl.read_csv, has_header=False, skip_lines=1, separator=delimiter, schema=schema)
            frame = pl.concat(map(read, blocks(data, BLOCK, line - 1)))
        except pl.exceptions.PolarsError:
            continue
        extremes = frame.select(pl.col(pl.Float64).nan_max(), -pl.col(pl.Float64).min().name.suffix("\n")).rows()
        if any(extreme and not extreme < limits.LARGEST_EXACT_INTEGER for row in extremes for extreme in row):
            continue  # only the text can tell whether a huge number is exact, or how NaN was spelled
        if _is_regular(frame := _without_blank_end(frame), data, delimiter, line):
            return Sheet(source, frame.get_columns(), range(line, line + len(frame)), remarks)
        break
    return None


def _without_blank_end(frame: pl.DataFrame) -> pl.DataFrame:
    while len(frame) and not any(cell is not None for cell in frame.row(-1)):
        frame = frame.head(-1)
    return frame


def _are_fractions(cells: tuple[str, ...]) -> bool:
    numbers = all(map(_PLAIN_OR_EMPTY.fullmatch, cells))
    return numbers and any("." in cell and (cell[-4:-3] != "." or cell.lstrip("-")[0] == "0") for cell in cells)


def _is_regular(frame: pl.DataFrame, data: Text, delimiter: str, line: int) -> bool:
    """Polars pads short rows and keeps blank ones, so these must be ruled out."""
    if not len(frame) or is_total([cell if isinstance(cell, str) else None for cell in frame.row(-1)]):
        return False
    *others, last = frame.get_columns()
    last = last.unique() if last.dtype == pl.String else last
    if last.dtype == pl.String and (last.eq(last.name).any() or last.str.contains(r"^\s*([-=_*~:]{3}|\")|\n").any()):
        return False
    texts = [column for column in others if column.dtype == pl.String]
    if texts and any(b'"' in block for block in blocks(data)) and any(map(_has_stray_quote, texts)):
        return False
    if not _is_empty(last).any():
        return True
    gaps = frame.filter(_is_empty(frame.to_series(-1)))
    if pl.DataFrame(list(map(_is_empty, gaps))).select(pl.all_horizontal(pl.all()).any()).item():
        return False
    inside = sum(column.str.count_matches(delimiter, literal=True).sum() for column in frame.select(pl.col(pl.String)))
    found = sum(map(str.count, islice(_lines(data), line - 1, line - 1 + len(frame)), repeat(delimiter)))
    return found - inside == len(frame) * (frame.width - 1)


def _is_empty(cells: pl.Series) -> pl.Series:
    return cells.is_null() | (cells.str.strip_chars() == "") if cells.dtype == pl.String else cells.is_null()


def _has_stray_quote(column: pl.Series) -> bool:
    return bool(column.str.contains(r'^\s+"|\n').any())


def _quoted_numbers(data: Text, delimiter: str, sheet: Sheet) -> set[str]:
    """The columns whose numbers are all in quotes, in a file that does not quote everything: R's factors, say."""
    lines = list(islice(_lines(data), max(sheet.lines[0] - 2, 0), sheet.lines[0] + SAMPLE)) if sheet.lines else []
    if not any('"' in line for line in lines):
        return set()
    cell = re.compile(rf' *("(?:[^"]|"")*"|[^{delimiter}\n]*)[^{delimiter}\n]*[{delimiter}\n]')
    rows = [cells for line in lines if len(cells := cell.findall(line.rstrip("\n") + "\n")) == len(sheet.columns)]
    if all(text[:1] in '"' for cells in rows for text in cells):
        return set()
    quoted = set()
    for column, texts in zip(sheet.columns, zip(*rows[1:], strict=True), strict=False):
        numbers = [text for text in texts if _PLAIN_NUMBER.fullmatch(text.strip('"'))]
        needless = not any(
            delimiter in text for text in texts if text.strip('"-$€£')[:1].isdigit() and text[-2:-1].isdigit()
        )
        if numbers and needless and all(text.startswith('"') for text in numbers) and column.dtype == pl.String:
            quoted.add(column.name)
    return quoted
