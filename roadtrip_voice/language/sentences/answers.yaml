# Heard without the wake word. Each question listens only for the intents that answer it.
language: en
stakes:
  high: [Yield]
lists:
  number:
    values:
      - {in: "(two|2)", out: 2}
      - {in: "(one|1)", out: 1}
      - {in: "(three|3|full marks|top marks)", out: 3}
  game_number:
    values:
      - {in: "first", out: 1}
      - {in: "second", out: 2}
      - {in: "third", out: 3}
      - {in: "fourth", out: 4}
      - {in: "last", out: 0}
  asset:
    values:
      - prop
      - character
      - setting
      - {in: "[plot] twist", out: plot twist}
      - {in: "(finale|ending)", out: finale}
      - {in: "special (effect|effects)", out: special effect}
      - genre
intents:
  "Yes":
    data:
      - sentences: ["yes [please|it was|i do|it is]", "(yeah|yep|yup|okay|ok|sure|absolutely|definitely|correct)", "i agree", "that's right", "i vote yes"]
  "No":
    data:
      - sentences: ["no [thanks|thank you|way]", "(nope|nah)", "i disagree", "no it wasn't", "not me", "i vote no"]
  Cancel:
    data:
      - sentences: ["cancel [that|please]", "never mind"]
  ItWasMe:
    data:
      - sentences: ["[yes] (that|it) was me", "me"]
  Vouch:
    data:
      - sentences: ["[yes] (that|it) was {name:player}", "[it's] {name:player}", "i vouch for {name:player}"]
  Counter:
    data:
      - sentences: ["[i] counter [that|please]"]
  Yield:
    data:
      - sentences: ["i yield [please]", "yield", "go ahead"]
  CarryOn:
    data:
      - sentences: ["[let's] carry on [please]", "continue"]
  StartAgain:
    data:
      - sentences: ["[let's] start (again|over) [please]"]
  Seat:
    data:
      - sentences: ["[<im>] [the] driver [please]", "[<im>] driving"]
        slots: {seat: driver}
      - sentences: ["[<im>|i have] [the|riding] shotgun [please]", "[<im>] in the front", "[the] front seat"]
        slots: {seat: shotgun}
      - sentences: ["[<im>] [a] passenger [please]", "[<im>] in the back", "[the] back seat"]
        slots: {seat: passenger}
  Who:
    data:
      - sentences: ["[it's|to|for|from] {player} [is|does|has]"]
      - sentences: ["i (am|do|have)"]
        slots: {player: me}
  Aboard:
    data:
      - sentences:
          - "{player:first} [[and] {player:second} [[and] {player:third} [[and] {player:fourth} [[and] {player:fifth} [[and] {player:sixth} [[and] {player:seventh} [[and] {player:eighth} [[and] {player:ninth} [[and] {player:tenth}]]]]]]]]]"
  Everyone:
    data:
      - sentences: ["(everyone|everybody) [else]", "same as before"]
  Nobody:
    data:
      - sentences: ["(nobody|no one) [else]", "that's (all|everyone|everybody|it)"]
  SomeoneNew:
    data:
      - sentences: ["(someone|somebody) new", "[a] new player"]
  Number:
    data:
      - sentences: ["[i (throw|threw|give it|rate it)] [a] {number} [stars|star|please]"]
  Suggest:
    data:
      - sentences: ["(the|my|our) {asset} (is|are|will be|should be) {words:idea}", "{asset} is {words:idea}"]
  Asset:
    data:
      - sentences: ["[the] {asset} [is]", "(it's|that's) (the|a) {asset}"]
  Pass:
    data:
      - sentences: ["[i|i'll] pass [please]"]
  DoTheRest:
    data:
      - sentences: ["[you] (do|fill in|pick) the rest [please]"]
  Act:
    data:
      - sentences: ["(i|we) try to {words:deed}"]
  TheEnd:
    data:
      - sentences: ["[that's] the end"]
  Object:
    data:
      - sentences: ["i object [to that]", "objection", "(yes|yeah) [i do|i object]", "i (don't agree|disagree|do)"]
  NoObjection:
    data:
      - sentences: ["no (objection|objections)", "(no|nope|none)", "fine by me"]
  HoldOn:
    data:
      - sentences: ["(hang|hold) on [let me think]", "let me think", "wait a (second|minute)"]
  Choose:
    data:
      - sentences:
          - "[um] [it's|is it|i think [it's]|i'll (say|go with)|the answer is|maybe] [the] {option:choice} [please|i think]"
  Repeat:
    data:
      - sentences:
          - "[(can|could) you] say (that|it|the question) again [please]"
          - "[(can|could) you] repeat [that|the (question|choices|options)] [please]"
          - "what (was the question|were the (choices|options|answers)) [again]"
          - "(pardon|again|say again|what)"
  Amount:
    data:
      - sentences: ["{count:points} [points|point]"]
  Mood:
    data:
      - sentences: ["[something] {mood} [music]"]
  Game:
    data:
      - sentences: ["[let's play|let's do] [the|a|an] {game} [please]"]
  GameNumber:
    data:
      - sentences: ["the {game_number:place} [one] [please]"]
  DescribeGame:
    data:
      - sentences: ["<whats> [the|a] {game}"]
  AnyGame:
    data:
      - sentences: ["you (choose|pick)", "surprise us"]
  DropGroup:
    data:
      - sentences: ["[i] drop {words:thing}"]
  DiscardExtras:
    data:
      - sentences: ["[i] discard [the] (extras|extra)", "discard"]
  Regroup:
    data:
      - sentences: ["[i] regroup [them]"]
      - sentences: ["[i] regroup [them] as {words:thing}", "call them {words:thing}"]
