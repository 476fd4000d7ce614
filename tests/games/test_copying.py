from copy import deepcopy
from dataclasses import is_dataclass

from roadtrip_voice.games.core.copying import copied
from roadtrip_voice.store.store import Store


def changeable_parts(value):
    if is_dataclass(value) or isinstance(value, list | dict):
        yield id(value)
        inner = vars(value) if is_dataclass(value) else value
        for item in inner.values() if isinstance(inner, dict) else inner:
            yield from changeable_parts(item)


def test_a_copy_of_the_state_is_equal_and_shares_nothing_that_can_change(car):
    car.do("Sam", "start strange bedfellows", "start B Movie", "new rule, no humming")
    with Store(car.home) as store:
        state = store.load()
    assert len(state.board.plays) == 2 and state.cabin.questions
    for part in (state.board, state.cabin):
        assert copied(part) == deepcopy(part) and type(copied(part)) is type(part)
        assert not {*changeable_parts(part)} & {*changeable_parts(copied(part))}
