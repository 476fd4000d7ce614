# A turn in a quest. The classifier tells the approach from the player's own words, which become the `deed`.
language: en
expansion_rules:
  pay_token: "(use|spend) <a_token>"
  # For the wordings. Choices are drawn evenly, so the usual ones are repeated.
  doer: "(i|i|i|i|i|i|we|we|i'll|i will|i try to|i try to|we try to|i try and|i'm going to|i'm gonna|i want to|i wanna\
    |let's|can i|could we|i would|i'd|i just|i quickly|i carefully|i decide to|my plan is to|what if i|how about we\
    |i know i|my character tries to|||)"
intents:
  Act:
    data:
      - sentences: ["(i|we) use force"]
        slots: {approach: force}
      - sentences: ["(i|we) use stealth"]
        slots: {approach: stealth}
      - sentences: ["(i|we) use kindness"]
        slots: {approach: talk}
      - sentences: ["(i|we) use trickery"]
        slots: {approach: trick}
      - sentences: ["(i|we) use tools"]
        slots: {approach: craft}
      - sentences: ["(i|we) use speed"]
        slots: {approach: daring}
      - sentences: ["(i|we) use magic"]
        slots: {approach: magic}
      - sentences: ["(i|we) improvise"]
        slots: {approach: other}
  SpendToken:
    data:
      - sentences: ["[i|i'll] <pay_token>"]
