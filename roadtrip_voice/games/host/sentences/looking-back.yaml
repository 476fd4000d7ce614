language: en
stakes:
  none: [Why, WhatHappened, WhereWereWe, Lead, Compare, WhoWentBefore, HowToScore]
intents:
  Why:
    data:
      - sentences: ["why [not]"]
  WhatHappened:
    data:
      - sentences: ["what just happened", "what did you just do"]
  WhereWereWe:
    data:
      - sentences: ["where were we", "what (game is this|are we playing)"]
  HowToScore:
    data:
      - sentences: ["how do (i|you|we) (get|earn) points"]
  Compare:
    data:
      - sentences: ["<whats> the gap between {player} and {player:other}"]
  WhoWentBefore:
    data:
      - sentences: ["who had the story before"]
  Lead:
    data:
      - sentences: ["by how (much|many)", "<whats> the gap"]
