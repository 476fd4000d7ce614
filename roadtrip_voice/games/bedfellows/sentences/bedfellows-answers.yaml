language: en
intents:
  Act:
    data:
      - sentences: ["(i|we) try to {words:deed}"]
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
