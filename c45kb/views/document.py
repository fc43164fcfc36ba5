"""A small document, and its three renderings: terminal text, Markdown and HTML."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from html import escape
from typing import NamedTuple, TypeAlias

from c45kb.views import wording

WIDTH = 110


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str


class Formula(NamedTuple):
    """Numbers and symbols only, never a user's text. `a/b` is a fraction, and ` x ` a product."""

    text: str


class Table(NamedTuple):
    rows: list[list[str]]
    left: tuple[int, ...] = (0,)


class Listing(NamedTuple):
    text: str


Block: TypeAlias = Heading | Paragraph | Formula | Table | Listing


def as_text(blocks: Iterable[Block]) -> str:
    pieces = []
    for block in blocks:
        if isinstance(block, Heading):
            rule = {1: "=", 2: "-"}.get(block.level, "") * min(wording.width(block.text), WIDTH)
            pieces.append(f"{block.text}\n{rule}" if rule else f"* {block.text}")
        elif isinstance(block, Table):
            pieces.append("\n".join(wording.table(block.rows, block.left, "    ")))
        elif isinstance(block, Paragraph):
            pieces.append(textwrap.fill(block.text, WIDTH, break_long_words=False, break_on_hyphens=False))
        else:
            pieces.append(textwrap.indent(block.text, "    "))
    return "\n\n".join(pieces)


def as_markdown(blocks: Iterable[Block]) -> str:
    pieces = []
    for block in blocks:
        if isinstance(block, Heading):
            pieces.append(f"{'#' * block.level} {_markdown_text(block.text)}")
        elif isinstance(block, Table):
            header, *body = [list(map(_markdown_text, row)) for row in block.rows]
            rule = [":--" if i in block.left else "--:" for i in range(len(header))]
            pieces.append("\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *body]))
        elif isinstance(block, Formula):
            pieces.append(f"$$\n{_latex(block.text)}\n$$")
        elif isinstance(block, Listing):  # as HTML, so that no fence can be closed from inside
            pieces.append(f"<pre>\n{escape(block.text, quote=False)}\n</pre>")
        else:
            pieces.append(_markdown_text(block.text))
    return "\n\n".join(pieces)


def _markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]", r"\\\g<0>", text)
    return escape(text, quote=False)


def _latex(text: str) -> str:
    text = re.sub(r"_{3,}", r"\\underline{\\qquad}", text)
    text = re.sub(r"([\d.]+)/([\d.]+)", r"\\frac{\1}{\2}", text).replace("log2", r"\log_2").replace(" x ", r" \cdot ")
    text = re.sub(r"sqrt\((.*)\)\) /", r"\\sqrt{\1}) /", text)
    return re.sub(r"(?<![\\a-z])[a-z]{4,}(?: [a-z]+)*", r"\\text{\g<0>}", text)


def as_html(blocks: Iterable[Block]) -> str:
    pieces = []
    for block in blocks:
        if isinstance(block, Heading):
            pieces.append(f"<h{block.level}>{escape(block.text)}</h{block.level}>")
        elif isinstance(block, Table):
            rows = [_html_row(row, "td" if i else "th", block.left) for i, row in enumerate(block.rows)]
            pieces.append(f"<table>{''.join(rows)}</table>")
        elif isinstance(block, Formula):
            text = escape(block.text).replace("log2", "log<sub>2</sub>").replace(" x ", " × ").replace(" - ", " − ")
            pieces.append(f'<p class="formula">{text}</p>')
        else:
            tag = "pre" if isinstance(block, Listing) else "p"
            pieces.append(f"<{tag}>{escape(block.text)}</{tag}>")
    return "\n".join(pieces)


def _html_row(row: list[str], tag: str, left: tuple[int, ...]) -> str:
    cells = (f"<{tag}{' class=left' * (i in left)}>{escape(cell)}</{tag}>" for i, cell in enumerate(row))
    return f"<tr>{''.join(cells)}</tr>"
