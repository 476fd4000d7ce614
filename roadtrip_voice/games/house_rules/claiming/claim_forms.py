"""The ways of making a claim, as patterns.

A line is reduced to a pattern, with a mark for each player (@), number (#), thing (%) and deed (!), and each
mark numbered by the word that it begins at: "@0 just saw #3 %4". Every word of it must be accounted for.
"""

import re

from roadtrip_voice.text.patterns import compiled

_OPENERS = (
    r"(?:(?:oh|ooh|oops|sorry|ew|ah|aha|ha|yay|wow|look|hey|yes|yeah|wait|quick|and|so|ok|okay|well|right"
    r"|now|also|please"
    r"|excuse me|guess what|over there|@\d+ (?:am telling|think|promise)"
    r"|(?:can|could|will|would) you(?= (?:please )?(?:give|award|add|score|count|mark|put|log|take|tell))) )*"
)
_WHO = r"(?P<who>@\d+(?:(?: and)? @\d+)*)"
_JUST = (
    r"(?: (?:just|have|has|is|am|are|was|can|also|both|each|all|already|definitely|totally|really|finally"
    r"|only|now|still|actually|did|keeps?(?: on)?|went and|has been|you|who|that|won't stop|"
    r"(?:want|would like|like) to))*"
)
_SAW = (
    r"(?:saw|seen?|sees|seed|sawed|spot(?:s|ted)?|spied|spy(?: with my little eye)?|f(?:ou|i)nd|noticed"
    r"|counted"
    r"|got|gets?|call(?:ed)?|claim(?:s|ed|ing)?|bags(?:y|ied)?|passed|(?:the )?first to (?:see|spot))"
)
SOME = r"(?:some|(?:a )?(?:lots?|loads?|tons?|bunch|herd|flock|field) of|few|several|many)"
_KIND_OF = (
    r"(?:a|an|the|that|this|those|these|another|more|other|extra|whole|big|little|small|tiny|huge|massive"
    r"|giant"
    r"|enormous|great|baby|old|new|nice|cute|lovely|real|really|very|loud|smelly|fat|fluffy|shiny|bright"
    r"|parked|my"
    rf"|red|blue|green|yellow|orange|pink|purple|brown|black|white|grey|gray|silver|pair of|{SOME})"
)
_ITEM = rf"(?:{_KIND_OF} )*(?:#\d+ (?:{_KIND_OF} )*)?%\d+"
_ITEMS = rf"(?P<items>{_ITEM}(?: (?:and |plus )?{_ITEM})*)"
_DEED = r"(?P<items>(?:(?:a|an|another|#\d+) )?(?:(?:big|loud|huge|massive|smelly|really) )*!\d+)"
_NOT_OUTSIDE = r"(?:dreams?|books?|pictures?|tv|telly|movie|film|story|tablet|phone)"
_WHERE = (
    r"(?:(?:over|up|down|out|back|right) )?"
    r"(?:in|on|at|by|behind|near|next to|under|beside|before|outside|through|out|across|with|from|going"
    r"|coming)"
    rf"(?: (?!(?:and|then|but|if|when|not|no|\w+n't|last|yesterday|ago|points?|{_NOT_OUTSIDE})\b)"
    r"[a-z@][\w']*){1,4}"
)
_TAIL = (
    rf"(?: (?:{_WHERE}|(?:over |up |down |out |back |right )?(?:there|here)|first|again|too|as well"
    r"|just now|just then"
    r"|now|spotted|you guys|(?:just )?a (?:second|minute|moment) ago|not @\d+|outside|ahead|look|please"
    r"|thanks|thank you|honest|yay|each|go (?:by|past)|(?:really |so )?loud(?:ly)?"
    r"|@\d+ (?:saw|spotted|heard|called|got) (?:it|them|@\d+)|(?:so )?(?:count|score|add) (?:it|them|that)"
    r"|(?P<times>twice|#\d+ times)))*"
)
_GIVE = r"(?:give|award|add|score|count|mark(?: down)?|put(?: down)?|chalk up|log|that is|it is|make that)"
FORMS = tuple(
    (intent, compiled(_OPENERS + form + _TAIL))
    for intent, form in (
        ("ScoreThing", rf"(?:{_GIVE} )?{_ITEMS}(?: is| goes| go| down| each)? (?:for|to|on) {_WHO}"),
        ("ScoreThing", rf"(?:{_GIVE} )?{_DEED} (?:for|on|from|by) {_WHO}"),
        ("ScoreThing", rf"{_GIVE} {_WHO}(?: down)?(?: for)? {_ITEMS}"),
        ("ScoreThing", rf"{_WHO} gets {_ITEMS}"),
        ("ClaimThing", rf"(?:it (?:is|was) )?{_WHO}{_JUST} {_SAW} {_ITEMS}"),
        (
            "ClaimThing",
            rf"(?:(?:there|that|it) (?:is|are|was|goes) )?{_ITEMS}(?: and)? {_WHO} {_SAW} (?:it|them)",
        ),
        ("ClaimThing", rf"{_ITEMS} (?:is |was |that is )?{_WHO}"),
        (
            "ClaimThing",
            rf"(?:(?:just )?{_SAW}|(?:there|that|it|here) (?:is|are|was|were|goes|comes)|look at) {_ITEMS}",
        ),
        ("ClaimThing", rf"(?P<bare>){_ITEMS}"),
        (
            "ReportDeed",
            rf"(?:@\d+ (?:just )?(?:heard|saw|caught) |(?:it|that) (?:is|was) )?{_WHO}{_JUST}"
            rf"(?: (?:done|said|made|let out))? {_DEED}",
        ),
        (
            "ScoreThing",
            rf"(?:@\d+ heard )?{_WHO}{_JUST} (?:did|done|said|made|told|used|asked|let out) {_ITEMS}",
        ),
        ("ReportDeed", rf"(?P<unnamed>)(?:that (?:is|was) )?{_DEED}(?: {_WHO})?"),
    )
)
_POINTS = r"(?:(?P<amount>a|an|another|my|the|#\d+) )?points?"
_TO = r"(?P<to>@\d+)"
# What may be said around a claim, as long as it asks for no more than the rule gives.
_REWARDS = (
    rf"(?:(?:can|do) )?{_TO} (?:should |has to |must )?(?:gets?|have|needs?|wants?|loses?) {_POINTS}",
    rf"give {_TO} {_POINTS}",
    rf"(?:(?:that is|give|take|take away|minus) )?{_POINTS}(?: off(?! @)| away)?"
    rf"(?: (?:to|for|from|off) {_TO})?",
    rf"(?:minus (?P<amount>#\d+)|(?:a )?penalty)(?: (?:to|for|on) {_TO})?",
)
WITH_REWARD = tuple(
    compiled(_OPENERS + form)
    for reward in _REWARDS
    for form in (
        rf"(?P<claim>.+?)(?: (?:so|and))? {reward}(?: please)?",
        rf"{reward} (?:(?:because|cos|cause) |(?P<reason>for (?:seeing |spotting |finding )?))?(?P<claim>.+)",
    )
)
WORTH = compiled(
    _OPENERS
    + r"(?:what|how much|how many(?: points)?)(?: (?:is|are|was|do|does|@\d+|you|get|lose|it|for|seeing"
    r"|a|an|the|each|#\d+))* (?P<items>[%!]\d+)(?: (?:worth|score|cost|again|now))*"
)
DOUBTED = compiled(
    _OPENERS
    + r"(?:(?:did|does|has|have|is|was|are|were|who|why|when|where|if|what if|can you see|do you see)\b"
    r"|.*\b(?:\w+n't|not|no|never|nobody|nearly|almost|wish|hope|thought|pretend\w*|going to|gonna|wants? to"
    r"|(?:look|wait|search|hunt|watch)ing (?:out )?for|hoping|trying to"
    r"|might|said @\d+|says) (?:\S+ ){0,4}[%!]\d"
    r"|.*[%!]\d+ .*\b(?:yesterday|ago|last (?:week|year|time|night|summer)|doesn't count|(?:just|only) "
    r"(?:kidding|joking))"
    rf"|.*[%!]\d+ (?:in|on) (?:\S+ ){{0,2}}{_NOT_OUTSIDE}\b)"
)
OATH = compiled(r"\bi swear\b", re.IGNORECASE)  # which is not swearing
JOINT = compiled(r" (?:(?:and|but|plus|then) )*(?=@|(?:a |#\d+ )?%\d+ for )")
ORDER = compiled(r"\b(?:undo|cancel|take|rule|play|song|music|meant)\b")
