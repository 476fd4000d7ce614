language: en
intents:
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
