import random

import hassil
import pytest

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.language import grammar as language
from roadtrip_voice.language.vocabulary import Vocabulary


def intents(*sentences, **rest):
    each = {f"Intent{number}": {"data": [{"sentences": [text]}]} for number, text in enumerate(sentences)}
    return hassil.Intents.from_dict({"language": "en", "intents": each, **rest})


def everything(state, words=()):
    found = {" ".join(words)} if state.complete else set()
    found |= {" ".join([*words, "*"])} if state.open else set()
    return found.union(*(everything(after, (*words, word)) for word, after in state.words.items()))


@pytest.mark.parametrize(
    ("template", "rest", "sentences"),
    [
        (
            "point[s] [to] (me|you)",
            {},
            {f"point{s} {to}{who}" for s in ("", "s") for to in ("", "to ") for who in ("me", "you")},
        ),
        ("go (up;now)", {}, {"go up now", "go now up"}),
        ("What's <it>?", {"expansion_rules": {"it": "(this|that)"}}, {"what's this", "what's that"}),
        (
            "take {n}",
            {"lists": {"n": {"range": {"from": 20, "to": 21}}}},
            {"take twenty", "take twenty one", "take 21"},
        ),
        ("take {1..2:n}", {}, {"take one", "take two"}),
        (
            "hi {who}",
            {"lists": {"who": {"values": [{"in": "(Jo|Mary Lou)", "out": 1}]}}},
            {"hi jo", "hi mary lou"},
        ),
        ("call me {name}", {"lists": {"name": {"wildcard": True}}}, {"call me *"}),
        ("go", {"skip_words": ["please"]}, {"go", "please go", "go please", "please go please"}),
    ],
)
def test_a_template_gives_exactly_its_sentences(template, rest, sentences):
    assert everything(WordGraph(intents(template, **rest)).start) == sentences


def test_the_wake_word_comes_first_and_may_stand_alone():
    grammar = WordGraph(intents("go"), wake_word="okay car", alone=True)
    starts = ("okay car", "hey okay car", "okay okay car")
    assert everything(grammar.start) == {start + end for start in starts for end in ("", " go")}
    assert [grammar.after_wake_word((*start.split(), "go")) for start in starts] == [("go",)] * 3


@pytest.mark.parametrize(
    ("template", "rest", "cause"),
    [("<a>", {}, "<a>"), ("go {b}", {}, "{b}"), ("<a>", {"expansion_rules": {"a": "go [<a>]"}}, "itself")],
)
def test_a_broken_template_names_its_fault(template, rest, cause):
    with pytest.raises(RefereeError) as error:
        WordGraph(intents(template, **rest))
    assert cause in str(error.value)


def test_only_words_that_change_the_meaning_are_worth_waiting_for():
    grammar = WordGraph(intents("turn it down [a bit] [please]", "pass", "pass to me"))
    assert not grammar.may_go_on(("turn", "it", "down"))
    assert grammar.may_go_on(("pass",))


@pytest.mark.parametrize("game", ["adventure", "b-movie", "bedfellows"])
def test_whatever_can_be_heard_can_be_parsed(game):
    vocabulary = Vocabulary(
        ("Zoë", "Mary-Lou", "O'Neil"), (("scary", "spooky"),), (("thing", "cow", "cow"),), 3, game
    )
    commands, choose = language.Grammar().commands(vocabulary), random.Random(0)
    start = WordGraph(commands).start
    for _ in range(150):
        state, words = start, []
        while state.words and not (state.complete and choose.random() < 0.5):
            words.append(choose.choice(list(state.words)))
            state = state.words[words[-1]]
        words += [] if state.complete else ["something", "odd"]
        assert language.parse(" ".join(words), commands), words
