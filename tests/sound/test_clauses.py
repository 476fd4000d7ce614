from hypothesis import given, settings
from hypothesis import strategies as st

from roadtrip_voice.sound.clauses import LONGEST, clauses


def test_a_short_reply_is_one_clause():
    assert clauses("Maya, four.") == ["Maya, four."]


def test_sentences_part_but_titles_do_not():
    assert clauses("Dr. Zorblax wins! Well done.") == ["Dr. Zorblax wins!", "Well done."]


def test_a_long_sentence_parts_at_its_commas():
    first, second = "When the car had crossed the last of the seven bridges,", "it sneezed."
    assert clauses(f"{first} {second}") == [first, second]


def test_markup_is_read_as_words():
    assert clauses("[[h@loU]] <break/>\x01 200S\x00 Zoë") == ["h@loU break/ two hundred S Zoë"]


def test_punctuation_alone_is_not_spoken():
    assert clauses("... ?!") == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab ,.[\x01", max_size=600))
def test_no_letter_is_lost_and_no_clause_is_long(text):
    found = clauses(text)
    assert all(len(clause) <= LONGEST and "[" not in clause and "\x01" not in clause for clause in found)
    assert [*filter(str.isalpha, "".join(found))] == [*filter(str.isalpha, text)]
