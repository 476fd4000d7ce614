language: en
intents:
  ItWasMe:
    data:
      - sentences: ["[yes] (that|it) was me", "me"]
  Vouch:
    data:
      - sentences: ["[yes] (that|it) was {name:player}", "[it's] {name:player}", "i vouch for {name:player}"]
  Seat:
    data:
      - sentences: ["[<im>] [the] driver [please]", "[<im>] driving"]
        slots: {seat: driver}
      - sentences: ["[<im>|i have] [the|riding] shotgun [please]", "[<im>] in the front", "[the] front seat"]
        slots: {seat: shotgun}
      - sentences: ["[<im>] [a] passenger [please]", "[<im>] in the back", "[the] back seat"]
        slots: {seat: passenger}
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
  AllGrownUp:
    data:
      - sentences: ["<were> (all|both) (adults|grown ups|grownups) [here]", "(all|both) of us"]
  "Yes":
    data:
      - sentences: ["yes <im> [quite] sure [about that]"]
