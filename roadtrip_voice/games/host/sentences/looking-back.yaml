language: en
stakes:
  none: [Why, WhatHappened, WhereWereWe, Lead, HowToScore]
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
  Lead:
    data:
      - sentences: ["by how (much|many)", "<whats> the gap"]
