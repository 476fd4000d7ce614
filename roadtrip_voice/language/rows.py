"""A family's file as rows of cells, whether an editor, a spreadsheet or a website saved it."""

import csv
import datetime
import html
import io
import itertools
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from roadtrip_voice.text.words import tidy
from roadtrip_voice.user_files import BadFile, read_bytes, read_text

LIMIT_BYTES = 1_000_000
MOST_ROWS, _MOST_COLUMNS = 10_000, 50
_COMMENT = re.compile(r"#(?!\d|\s*[|\t]|$)")  # "#3" numbers a card, and a lone "#" heads a column of numbers
_COMMA_AFTER_A_QUESTION = re.compile(r'\? ?"?[,;]')
_STYLE_TAG = re.compile(r"</?(?:[biup]|br|em|strong|sup|sub|span)\b[^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")
_LIST_MARK = re.compile(
    r"""
    [•‣\u2043∙·◦▪▫■□●○◆❖➢➤►→§]\s*
    | [-*\u2013\u2014>](?:\s+(?!\d+$)|$)                    # "- 40" is a number
    | (?:(?i:q|question)\s?|\#)\d{1,4}(?:[.):]\s*|\s+(?:[-\u2013]\s+)?(?=[A-Z"\u201c])|$)
    | Q[.:]\s+
    | \(?\d{1,4}(?:\.?\)\s*|\.(?:\s+|$|(?=[A-Z])))
    | \(?(?:[a-zA-Z]|[ivx]+)\)\s* | (?:[a-z]|[ivx]+)\.(?:\s+|$)
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]  # tidy, with any blanks in their places, and none at the end

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.cells[0]))


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]  # none is blank
    title: str = ""  # in a workbook


def sheets(path: Path, *, split_lines: bool) -> list[Sheet]:
    """With `split_lines`, a line of plain text has cells too, parted by bars or tabs, or as in a CSV file."""
    match path.suffix.lower():
        case ".txt" | ".text" | ".md" | "":
            text = read_text(path, LIMIT_BYTES)
            if split_lines and "|" not in text and _COMMA_AFTER_A_QUESTION.search(text):
                return [_sheet(path, _csv(path, text))]
            lines = text.split("\n")
            cells = map(_cells_of_line, lines) if split_lines else ([line] for line in lines)
            return [_sheet(path, enumerate(cells, 1))]
        case ".csv" | ".tsv":
            return [_sheet(path, _csv(path, read_text(path, LIMIT_BYTES)))]
        case ".xlsx" | ".xlsm":
            return _workbook(path)
        case ".json":
            return [_sheet(path, _json(path))]
    raise BadFile(path, "is a kind of file that cannot be read. Save it as plain text, CSV or xlsx.")


def without_list_mark(text: str) -> str:
    """Less the number, letter or bullet that a word processor puts before an item of a list."""
    mark = _LIST_MARK.match(text)
    return text[mark.end() :] if mark else text


def _sheet(path: Path, numbered: Iterable[tuple[int, Iterable[str]]], title: str = "") -> Sheet:
    rows = []
    for line, written in numbered:
        cells = [tidy(_without_html(cell)) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if any(map(str.isalnum, "".join(cells))):
            rows.append(Row(line, tuple(cells)))
        if len(rows) > MOST_ROWS:
            raise BadFile(path, f"has more than {MOST_ROWS} rows. Split it into several files.")
    return Sheet(rows, title)


def _without_html(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), _STYLE_TAG.sub("", text))


def _cells_of_line(line: str) -> list[str]:
    if _COMMENT.match(line.strip()):
        return [line]
    if "|" in line:
        cells = [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
        are_quoted = all(re.fullmatch(r'(".*")?', cell) for cell in cells)
        return [cell[1:-1].replace('""', '"') for cell in cells] if are_quoted else cells
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter="\t"), [])


def _csv(path: Path, text: str) -> Iterator[tuple[int, list[str]]]:
    """The delimiter is the one that makes most rows as wide as a question, so a title cannot mislead."""
    text = re.sub(r"^sep=.$", "", text, count=1, flags=re.MULTILINE)
    unquoted = re.sub(r'"[^"]*"', "", text).split("\n")

    def widths(delimiter: str) -> list[int]:
        return [sum(line.count(delimiter) >= least for line in unquoted) for least in (2, 1)]

    delimiter = max("\t|;,", key=widths)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(delimiter in cell and "\n" in cell for cell in cells) and text.count('"') % 2:
                raise BadFile(path, f"has a quotation mark on line {line} that is never closed. Close it.")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(path, f"cannot be read from line {line} ({error}). Save it again as CSV.") from error


def _workbook(path: Path) -> list[Sheet]:
    import openpyxl

    data = io.BytesIO(read_bytes(path, LIMIT_BYTES))
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and charts, which do not matter here
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            return [
                _sheet(path, enumerate(_shown_rows(sheet), 1), tidy(sheet.title))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its ZIP and XML readers raise
        raise BadFile(path, "is damaged, or has a password. Save it again as xlsx or CSV.") from error


def _shown_rows(sheet: Any) -> Iterator[Iterable[str]]:
    """Some programs state a sheet's size wrongly, and some write a million empty rows."""
    sheet.reset_dimensions()
    for row in itertools.islice(sheet.iter_rows(), 2 * MOST_ROWS):
        yield (_shown(cell.value, cell.number_format or "") for cell in row[:_MOST_COLUMNS])


def _shown(value: Any, form: str) -> str:
    """What the cell shows, which is not what it holds: 50% is held as 0.5, and a date as a count of days."""
    if isinstance(value, datetime.date):
        parts = {"d": value.day, "m": f"{value:%B}", "y": value.year}
        shown = re.sub(r"\[.*?]", "", form).lower()
        return " ".join(str(part) for code, part in parts.items() if code in shown)
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value:%M}"
    if not isinstance(value, int | float) or isinstance(value, bool):
        return "" if value is None else str(value)
    if "?/" in form:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(), 1)
        return "-" * (value < 0) + (" ".join(str(each) for each in (whole, part) if each) or "0")
    value *= 100 if "%" in form else 1
    places = re.search(r"0\.(0+)", form)
    figures = f"{abs(value):.{len(places[1])}f}" if places else f"{abs(value):.15g}"
    currency = re.search(r"[£€]|(?<!\[)\$", form)
    return f"{'-' * (value < 0)}{currency[0] if currency else ''}{figures}{'%' * ('%' in form)}"


def _json(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each record is a row under its own headings, and its place in the list stands for its line."""
    try:
        content = json.loads(read_text(path, LIMIT_BYTES), strict=False)
    except (ValueError, RecursionError) as error:
        raise BadFile(path, f"is not valid JSON ({error}). Download it again, or mend it.") from error
    lists = content.values() if isinstance(content, dict) else [content]
    records = [record for each in lists if isinstance(each, list) for record in each]
    headings: list[str] = []
    for place, record in enumerate(records, 1):
        fields = record.items() if isinstance(record, dict) else [("", record)]
        cells = [
            (key, "" if item is None else str(item))
            for key, value in fields
            for item in (value if isinstance(value, list) else [value])
        ]
        if headings != (keys := [key for key, _ in cells]):
            headings = keys
            yield place, headings
        yield place, [text for _, text in cells]
