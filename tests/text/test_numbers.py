from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roadtrip_voice.games.house_rules.wording.clauses import WinningScore
from roadtrip_voice.games.house_rules.wording.reading import read_rule
from roadtrip_voice.text.numbers import in_figures, number, numbers_in, ordinal, value_of

quickly = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("give Ines -3 points", "give Ines -3 points"),
        ("it was minus eighteen, or negative 4", "it was -18, or -4"),
        ("we won 5-2", "we won 5-2"),
        ("3/4 of a point, or half a point", "0.75 of a point, or 0.5 a point"),
        ("two and a half, 2 1/2, 2½ or two point five", "2.5, 2.5, 2.5 or 2.5"),
        ("first to three hundred and six", "first to 306"),
        ("one million two hundred and three thousand and five", "1203005"),
        ("1,000 or 1.5 million", "1000 or 1500000"),
        ("between one hundred and two hundred", "between 100 and 200"),
        ("half a dozen eggs and a couple of pints", "6 eggs and 2 pints"),
        ("twenty-six, or twenty, six", "26, or 20, 6"),
        ("one point to Sam and a point to me", "1 point to Sam and a point to me"),
        ("a thirty second timer", "a 30 second timer"),
        ("the twenty first d20", "the twenty first d20"),
    ],
)
def test_numbers_are_found_whole(line, figures):
    assert in_figures(line) == figures


def test_a_text_has_a_value_only_if_it_is_one_number():
    assert [value_of(text) for text in ("a", "-1/2", "two cows", "1/0")] == [1, Fraction(-1, 2), None, None]


@quickly
@given(st.integers(-(10**14), 10**14) | st.integers(0, 3000), st.sampled_from([1, 1, 2, 3, 4, 10, 100]))
def test_what_is_written_is_read_back(above, below):
    assert value_of(number(Fraction(above, below))) == Fraction(above, below)


@quickly
@given(st.integers(1, 9999).filter(lambda value: value % 100))
def test_an_ordinal_is_read_back_only_on_request(value):
    (found,) = numbers_in(f"the {ordinal(value)}", ordinals=True)
    assert (found.whole, found.is_ordinal, numbers_in(ordinal(value))) == (value, True, [])


@quickly
@given(st.lists(st.sampled_from(["a", "and", "half", "hundred", "point", "two", *" -/.,09½", "9" * 5000])))
def test_the_numbers_of_any_line_do_not_overlap(pieces):
    for line in ("".join(pieces), " ".join(pieces)):
        edges = [edge for each in numbers_in(line, ordinals=True) for edge in (each.start, each.end)]
        assert edges == sorted(edges)
        assert isinstance(in_figures(line), str)


def test_a_house_rule_takes_the_whole_number_or_none_of_it():
    assert read_rule("first to two hundred and fifty wins") == (WinningScore(250),)
    assert read_rule("first to 1,000 wins") == (WinningScore(1000),)
    assert [clause.points for clause in read_rule("a cow is worth -2 points")] == [-2]
    assert read_rule("a cow is worth 1/2 points") == read_rule("a cow is two point five points") == ()
