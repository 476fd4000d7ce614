"""Rules that set a winning score: "first to five wins"."""

from roadtrip_voice.games.house_rules.wording.clauses import WinningScore
from roadtrip_voice.games.house_rules.wording.phrases import NUMBER, value_of
from roadtrip_voice.text.patterns import compiled

_SCORE = rf"(?:a (?:score|total) of )?(?P<score>{NUMBER}|(?<=to )(?:for|to|too))(?: points?)?(?: or more)?"
_REACH = (
    r"(?:(?:gets?|got|makes? it|goes|go)(?: up)?(?: to)?|reach(?:es)?|scores?|hits?|earns?|collects?"
    r"|(?:has|have)(?: got)?|(?:is|are) on)"
)
_FIRST = r"(?:(?:whoever is|you are|be) )?(?:the )?first(?: (?:one|person|player|kid|of us|one of us))?"
_RACER = (
    rf"(?:{_FIRST} (?:(?:to|two|too|who|that) (?:{_REACH} )?|with |up to |on )"
    rf"|(?:whoever|(?:anyone|the (?:one|person|player)) (?:who|that)) (?:first )?{_REACH} ){_SCORE}"
    r"(?: first)?"
)
_WHEN = (
    r"(?:if|when|once|as soon as|until|till) "
    rf"(?:(?:you|someone|anyone|a player|one of us) {_REACH}|you are (?:the )?first to(?: {_REACH})?) "
    rf"{_SCORE}(?: first)?"
)
_WINS = (
    r"(?:(?:will )?wins?|(?:has|have) won|(?:is|are|will be|becomes?) (?:the )?(?:winner|champion|champ))"
    r"(?: (?:the|this) (?:whole )?(?:game|thing)| it(?: all)?)?(?: and (?:gets|the game) (?!.*point).+)?"
)
_ENDS = r"(?:(?:the |each |a )?game (?:ends|is over|stops|finishes)|(?:it is )?game over)"
_RULES = tuple(
    compiled(pattern)
    for pattern in (
        rf"(?:(?:we|let's) play |we are playing )?{_RACER}(?: (?:they )?{_WINS})?(?<!first)",
        rf"{_WHEN} (?:then )?(?:(?:you|they) {_WINS}|{_ENDS})",
        rf"(?:you {_WINS}|{_ENDS}|(?:(?:we|let's) )?(?:play|keep playing)) {_WHEN}",
        rf"(?:you {_WINS}|{_ENDS}) (?:at|with|on|by getting(?: to)?) {_SCORE}",
        rf"(?:you (?:need|(?:need|have) to {_REACH}) |it takes |it is |{_REACH} )?{_SCORE} "
        rf"(?:to win(?: the game)?|for the win|(?:(?:and|means) you )?{_WINS}(?<=\w)|ends the game)",
        rf"to win(?: the game)? you (?:need|(?:need to|have to|must) {_REACH}) {_SCORE}",
        rf"(?:the )?(?:winner|champion|game) is {_RACER}",
        rf"(?:(?:it is )?a )?race to {_SCORE}",
        rf"we (?:stop|finish|end) at (?=.* points){_SCORE}",
        rf"(?:the )?(?:winning score|target(?: score)?) is {_SCORE}",
        r"(?:(?:(?:we|let's|we will) )?play|we are playing|(?:the )?games? (?:is|are|goes|go))"
        rf"(?: up)? to {_SCORE}",
    )
)


def winning_score_in(text: str) -> list[WinningScore]:
    match = next(filter(None, (rule.fullmatch(text) for rule in _RULES)), None)
    return [WinningScore(value_of(match["score"]))] if match else []
