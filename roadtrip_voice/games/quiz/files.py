"""Reads a file of quiz questions, ours or a family's: its headings, its columns and its lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from roadtrip_voice.games.quiz import topics
from roadtrip_voice.games.quiz.cards import EVERY_LEVEL, Card, Level, check
from roadtrip_voice.games.quiz.entries import LABEL, Entry, as_card, keys_are
from roadtrip_voice.language import rows
from roadtrip_voice.language.rows import Row, without_list_mark
from roadtrip_voice.text.words import plain
from roadtrip_voice.user_files import BadFile, Skip

_OUR_FOLDER = Path(__file__).with_name("cards")
_MOST_TOPIC_WORDS = 4
_LONGEST_LIST = 10  # lines under one question
# Whom a family's questions are for, by a word in the file's name or in a column. The first that fits counts.
_AUDIENCES = {
    "small|little|young(er)?|toddlers?|infants?": EVERY_LEVEL[: Level.CHILDREN],
    "child|children|children's|childrens|kids?|juniors?": EVERY_LEVEL[: Level.ADULTS],
    "medium": EVERY_LEVEL[Level.CHILDREN :],
    "adults?|grown ?ups?|hard|difficult|expert": EVERY_LEVEL[Level.ADULTS :],
    "easy": EVERY_LEVEL,
}
_TOPIC_LINE = re.compile(
    r"(?:#+ *)?(?:topic|category|subject|theme|round \w+) *[:.\u2013-] *(.+)", re.IGNORECASE
)
_KEY_LINE = re.compile(
    r"(?:(?:the )?(?:right|correct) )?(?:answer|ans|correct)(?: is |\s*[:=.\u2013-]\s*)(.+)", re.I
)
_UNNAMED = re.compile(r"(?:sheet|table|tabelle|feuil|hoja|book|untitled\b.*|copy|api|new|my|our) ?\d*")


class Column(Enum):
    QUESTION = auto()
    OPTION = auto()  # which may be the right one or a wrong one
    WRONG = auto()
    KEY = auto()  # the right answer, or its letter or number
    TOPIC = auto()
    LEVEL = auto()
    OTHER = auto()


_ANSWER, _WHICH = "(?:answer|option|choice|response|alternative)", "(?: ?(?:[a-h]|[1-9]|one|two|three|four))"
_WRONG = "(?:wrong|incorrect|false(?= )|fake|other(?= )|distractor|decoy)s?"
_HEADINGS = {
    Column.QUESTION: r"(?:the |quiz |trivia )?(?:questions?|q|prompt)(?: ?text)?",
    Column.OPTION: rf"{_ANSWER}{_WHICH}|(?:possible |answer )?(?:option|choice|alternative|answers)s?|[a-h]",
    Column.WRONG: rf"{_WRONG}(?: ?{_ANSWER}s?)?{_WHICH}?",
    Column.KEY: rf"(?:the )?(?:(?:right|correct)(?: ?{_ANSWER}| letter| one)?|answer(?: key)?|key|solution)",
    Column.TOPIC: "topic|category|subject|theme",
    Column.LEVEL: "level|difficulty|for|audience",
}


def read(path: Path, skip: Skip) -> Iterator[Card]:
    is_ours = path.parent == _OUR_FOLDER
    name = re.sub(rf"\b(?:{'|'.join(_AUDIENCES)}|for|txt|\d+)\b", "", plain(path.stem))
    levels = (Level[path.stem.split("-")[1].upper()],) if is_ours else _audience(path.stem) or EVERY_LEVEL
    is_csv = path.suffix.lower() == ".csv"
    sheets = [(sheet, list(_entries(sheet.rows, is_csv))) for sheet in rows.sheets(path, split_lines=True)]
    if not any(entries for _, entries in sheets):
        raise BadFile(path, "holds no questions. Write: question | right answer | wrong answer")
    for sheet, entries in sheets:
        keys = keys_are(entries, by_number=path.suffix.lower() != ".json")
        titles = [_topic(sheet.title), _topic(" ".join(name.split()))]
        for entry in entries:
            try:
                card = as_card(entry, keys)
                if not is_ours:  # whose test checks them
                    check(card)
            except ValueError as error:
                where = f"in the sheet {sheet.title}, " if sheet.title else ""
                skip(BadFile(path, f"{where}{error}", entry.line))
                continue
            named = tuple(dict.fromkeys(filter(None, [entry.topic, *titles])))
            yield replace(card, topics=named, levels=_audience(entry.level) or levels, is_ours=is_ours)


def _audience(text: str) -> tuple[Level, ...]:
    fitting = (levels for words, levels in _AUDIENCES.items() if re.search(rf"\b(?:{words})\b", plain(text)))
    return next(fitting, ()) if text else ()


def _topic(heading: str) -> str | None:
    topic = topics.from_heading(heading) if heading else None
    is_a_name = topic and len(topic.split()) <= _MOST_TOPIC_WORDS and not _UNNAMED.fullmatch(topic)
    return topic if is_a_name else None


def _entries(sheet: Sequence[Row], has_fixed_width: bool) -> Iterator[Entry]:
    """A question is a row of cells, or a line with its choices listed below it."""
    columns: list[Column] = []
    topic, at, has_begun = None, 0, False
    while at < len(sheet):
        row, at = sheet[at], at + 1
        line = _line(row)
        if line is not None and (heading := _TOPIC_LINE.fullmatch(line)):
            topic = _topic(heading[1])
        elif row.is_comment:
            continue
        elif header := _header(row):
            columns, has_begun = header, True
        elif line is None:
            entry = _in_columns(row, columns, has_fixed_width) if columns else _in_order(row)
            has_begun = True
            yield replace(entry, topic=entry.topic or topic)
        elif below := _listed_below(sheet[at : at + _LONGEST_LIST], line):
            at, has_begun = at + len(below), True
            yield replace(_in_a_list(row, below), topic=topic)
        elif "?" not in line and (not has_begun or _topic(line)) and at < len(sheet):
            topic = _topic(without_list_mark(line))  # a title
        else:
            yield Entry(row.line, line)


def _line(row: Row) -> str | None:
    """The text of a row that has only one thing in it, with any mark that a tab parts from it."""
    cells = row.filled
    is_listed = len(cells) == 2 and not without_list_mark(LABEL.sub("", f"{cells[0]} ")).strip(" o")
    return " ".join(cells) if len(cells) == 1 or is_listed else None


def _header(row: Row) -> list[Column] | None:
    """A blank heading continues the one before it, as under merged cells."""
    if any("?" in cell and len(cell.split()) > 2 for cell in row.cells):
        return None
    columns: list[Column] = []
    for cell in row.cells:
        words = plain(re.sub(r"\(.*\)", "", cell))
        found = next(
            (column for column, form in _HEADINGS.items() if re.fullmatch(form, words)), Column.OTHER
        )
        columns.append(
            columns[-1] if not cell and columns[-1:] in ([Column.WRONG], [Column.OPTION]) else found
        )
    is_a_statement = columns[0] is Column.OTHER and len(row.cells[0].split()) > 2
    if Column.QUESTION in columns and len(row.filled) > 1 and not is_a_statement:
        return columns
    if {Column.KEY, Column.WRONG} <= set(columns) and len(row.cells[0].split()) == 1:
        return [Column.QUESTION, *columns[1:]]
    return None


def _in_columns(row: Row, columns: list[Column], has_fixed_width: bool) -> Entry:
    extra = len(row.cells) - len(columns)
    runs_on = columns[-1] in (Column.WRONG, Column.OPTION) and not has_fixed_width
    if extra > 0 and not runs_on:
        fault = "it has more cells than there are headings. Head each column, and put quotes round any comma."
        return Entry(row.line, "", fault=fault)
    placed = list(zip([*columns, *columns[-1:] * extra], row.cells, strict=False))

    def under(*wanted: Column) -> list[str]:
        return [cell for column, cell in placed if column in wanted and cell]

    choices = under(Column.OPTION, Column.WRONG)
    if len(choices) == 1 and columns.count(Column.OPTION) + columns.count(Column.WRONG) == 1:
        choices = re.split(r"\s*[;|]\s*" if re.search("[;|]", choices[0]) else ", ", choices[0])
    key = next(iter(under(Column.KEY)), None)
    if Column.KEY not in columns and Column.WRONG in columns and Column.OPTION in columns:
        key = next(iter(under(Column.OPTION)), None)  # "Answer 1, Wrong 2, Wrong 3"
    return Entry(
        row.line,
        max(under(Column.QUESTION), key=len, default=""),  # "Q" may head the questions' numbers
        tuple(choices),
        key,
        key_is_apart=Column.WRONG in columns,
        topic=_topic("".join(under(Column.TOPIC)[:1])),
        level=" ".join(under(Column.LEVEL)),
    )


def _in_order(row: Row) -> Entry:
    """With no headings the right answer comes first, unless the last cell says which it is."""
    cells = list(row.cells)
    while len(cells) > 2 and (cells[0].isdigit() or not without_list_mark(cells[0])):
        del cells[0]
    question, *answers = cells
    if not answers[0]:
        return Entry(row.line, "", fault="the right answer is blank. Put it straight after the question.")
    if not question.endswith("?") and any(answer.endswith("?") for answer in answers):
        fault = "the question is not in the first cell. Add headings, and put quotes round any comma."
        return Entry(row.line, "", fault=fault)
    answers = [answer for answer in answers if answer]
    if stated := _KEY_LINE.fullmatch(answers[-1]):
        return Entry(row.line, question, tuple(answers[:-1]), stated[1])
    return Entry(row.line, question, tuple(answers), is_in_order=True)


def _listed_below(following: Sequence[Row], question: str) -> list[str]:
    """The lines under a question that are lettered or bulleted, and one that gives the answer."""
    below: list[str] = []
    for line in map(_line, following):
        if line is None or line.endswith("?"):
            break
        if _KEY_LINE.fullmatch(without_list_mark(line)):
            return [*below, line]
        is_bulleted = without_list_mark(line) != line and not re.match(r"\W?\w*\d", line)
        if not (LABEL.match(line.lstrip("*")) or (is_bulleted and "?" in question)):
            break
        below.append(line)
    return below


def _in_a_list(row: Row, below: list[str]) -> Entry:
    stated = _KEY_LINE.fullmatch(without_list_mark(below[-1]))
    lines = below[:-1] if stated else below
    choices = re.split(r"\s+(?=\(?[b-hB-H]\))", lines[0]) if len(lines) == 1 else lines
    choices = [each if LABEL.match(each.lstrip("*")) else without_list_mark(each) for each in choices]
    return Entry(row.line, _line(row) or "", tuple(choices), stated[1] if stated else None)
