import pytest

from roadtrip_voice.games.house_rules.claiming.misheard_claims import or_misheard_claim
from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.language.examples import plain_sentence
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.understanding.interpretation import Interpretation

SCORINGS = (Scoring("yellow car", 1), Scoring("horses", 2), Scoring("kicking the seat", -1, is_deed=True))
VOCABULARY = Vocabulary(("Maya", "Oliver"), things=tuple(each.thing for each in SCORINGS), scorings=SCORINGS)


@pytest.mark.parametrize(
    ("transcript", "guess"),
    [
        ("Yellow Carp.", "I saw a yellow car"),
        ("I just saw two yellow cards.", "I saw two yellow cars"),
        ("my air keeps kicking my seat.", "Maya kicked the seat"),
        ("Olive saw a horse.", "Oliver saw a horse"),
        ("I saw a red car.", None),
        ("I saw a car.", None),
        ("I didn't see a yellow carp.", None),
        ("I saw a horse box.", None),
        ("Are we nearly there?", None),
    ],
)
def test_a_claim_that_was_nearly_heard_is_a_guess(transcript, guess):
    found = or_misheard_claim(Interpretation(text=transcript), VOCABULARY)
    assert [plain_sentence(each.intent, each.slots) for each in found.meanings] == [guess] * bool(guess)
    assert found.chance <= 0.5
