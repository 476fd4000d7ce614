"""Tables of results: "one is wet, two is creepy", "on a six you win", or a plain list in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roadtrip_voice.games.house_rules.wording.draft import Cast, spelt_out
from roadtrip_voice.games.house_rules.wording.effects import effects_in
from roadtrip_voice.games.house_rules.wording.mechanisms import Line, Row
from roadtrip_voice.games.house_rules.wording.triggers import OPENER
from roadtrip_voice.games.table.dice import BIGGEST_NUMBER, HEADS, MOST_SIDES, USUAL_DICE, Dice
from roadtrip_voice.text.lexicon import GRAMMATICAL

FAR = 10 * BIGGEST_NUMBER  # beyond any total
_IF = (
    r"(?P<if>(?:on|with|for) |(?:if|when) (?:(?:it's|it is|it(?: comes up| lands on)?|that's|the"
    r" (?:roll|result|die) is"
    r"|(?:you|they|we|he|she) (?:roll|get|flip|throw)s?) )?)?"
)
_OVER, _UNDER = (
    r"(?:higher|more|bigger|greater) than|over|above|beats",
    r"(?:lower|less|smaller) than|under|below",
)
_HEAD = re.compile(
    rf"(?:(?:and|or|but|then) )?{_IF}(?:an? )?(?:"
    r"(?P<first>\d+)(?: (?:to|through|minus|(?:, )?or|and)(?: a)? (?P<last>\d+)|"
    r" (?:(?:or|and) (?:(?P<up>more|higher|above"
    r"|over|up|better)|(?P<down>less|lower|under|below))|(?P<plus>plus)))?"
    rf"|(?:(?P<over>{_OVER})|{_UNDER}) (?:(?P<than>\d+)|(?:your|their|his|her|the|our) (?P<counter>\w+))"
    r"|(?P<side>heads|tails)|(?P<parity>odd|even)s?(?: numbers?)?"
    r"|(?P<else>otherwise|anything else|or else|if not)"
    r")(?: ,)?(?: (?:is|are|means|for|gives|equals|then|it's|it is))*(?: ,)? "
)
_TAKES_A_NUMBER = re.compile(
    r"\b(?:lose|gain|get|take|find|by|heal|spend|meet|see|roll|minus|plus|is|are|to|for|of|have|has)s?$"
)
_LEAD = re.compile(
    r"^(?:(?:,|and|the (?:results|options|moods|choices|table) (?:are|is)|it(?:'s| is| can be| goes)"
    r"|either|is|has|goes) )+"
)


@dataclass(frozen=True)
class Rows:
    rows: tuple[Row, ...]
    lacks: int | None  # the next total of a list that broke off


def rows_in(text: str, dice: Dice, cast: Cast) -> Rows | None:
    text = _LEAD.sub("", text)
    is_a_full_list = len(text.split(" , ")) == len(dice.totals) > HEADS and not begins_a_row(text)
    heads = [] if is_a_full_list else list(_heads(text, dice))
    listed = _listed(text[: heads[0].start()] if heads else text, dice)
    if listed is None or not (listed or heads) or (listed and re.match(OPENER, listed[0])):
        return None
    rows = [
        _row(range(total, total + 1), words, cast) for total, words in zip(dice.totals, listed, strict=False)
    ]
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        words = re.sub(r"(?: (?:,|and|or|but))+$", "", text[head.end() : end].strip())
        if not words or words == ",":
            return None
        rows.append(replace(_row(_totals(head), words, cast), above=head["counter"] or ""))
    rows.sort(key=lambda row: len(row.totals) == 2 * FAR)  # "otherwise" comes last
    if not all(row.above or any(total in row.totals for total in dice.totals) for row in rows):
        return None
    lacking = [total for total in dice.totals if not any(total in row.totals for row in rows)]
    is_a_list = not any(
        head["if"] or head["than"] or head["counter"] or head["side"] or head["parity"] for head in heads
    )
    broke_off = lacking and is_a_list and lacking[0] > dice.totals[0] and lacking[-1] == dice.totals[-1]
    return Rows(tuple(rows), lacking[0] if broke_off else None)


def die_for(text: str, cast: Cast) -> Dice | None:
    """When no die is named: one with a side for each result, or a d6 while they come one by one."""
    rows, usual = rows_in(text, Dice(((1, MOST_SIDES),)), cast), Dice.of(USUAL_DICE)
    count = rows.lacks - 1 if rows and rows.lacks else 0
    if not text or (begins_a_row(_LEAD.sub("", text)) and count < usual.sides[0]):
        return usual
    return Dice(((1, count),)) if count > HEADS else None


def begins_a_table(text: str) -> bool:
    return bool(re.match("(?:,|is|has|goes) ", text)) or begins_a_row(text)


def begins_a_row(text: str) -> bool:
    return bool(_HEAD.match(text))


def _row(totals: range, words: str, cast: Cast) -> Row:
    """A result that is no effect is read out."""
    return Row(totals, effects_in(words, cast) or (Line(spelt_out(words, cast)),))


def _heads(text: str, dice: Dice) -> Iterator[re.Match[str]]:
    """Where each row begins. Within a row, a number begins another only if it is the next in order."""
    end, following = 0, dice.totals[0]
    for word in re.finditer(r"[^\s,]+", text):
        before = text[end : word.start()].strip()
        if word.start() < end or (end and not before) or not (head := _HEAD.match(text, word.start())):
            continue
        is_marked = head["if"] or head["side"] or head["else"] or (head["parity"] and end)
        is_parted = not before or before.endswith(",") or re.match("and |or |but ", head[0])
        is_next = head["first"] == str(following) and not _TAKES_A_NUMBER.search(before)
        goes_back = head["first"] and end and int(head["first"]) < following and " is " not in head[0]
        if is_marked or is_next or (is_parted and not goes_back):
            end, following = head.end(), _totals(head).stop if head["first"] else following
            yield head


def _totals(head: re.Match[str]) -> range:
    if head["first"]:
        least = -FAR if head["down"] else int(head["first"])
        return range(least, FAR if head["up"] or head["plus"] else int(head["last"] or head["first"]) + 1)
    if head["side"]:
        return range(HEADS, HEADS + 1) if head["side"] == "heads" else range(1, HEADS)
    if head["parity"]:
        return range(int(head["parity"] == "odd"), FAR, 2)
    if head["else"]:
        return range(-FAR, FAR)
    than = int(head["than"] or 0)
    return range(than + 1, FAR) if head["over"] else range(-FAR, than)


def items_in(text: str, most: int) -> list[str]:
    """Parted by commas or "or". With neither, exactly `most` telling words are one result each."""
    items = [each for part in re.split(r"(?:^| ),(?: and| or)?(?: |$)| or ", text) if (each := part.strip())]
    words = [word for word in text.split() if word not in (",", "and", "or")]
    if len(words) == most and not GRAMMATICAL.intersection(words):
        return words
    return [*items[:-1], *items[-1].split(" and ", 1)] if 1 < len(items) < most else items


def _listed(text: str, dice: Dice) -> list[str] | None:
    items = items_in(text, len(dice.totals)) if text.strip() else []
    return None if len(items) > len(dice.totals) or len(items) == 1 else items
