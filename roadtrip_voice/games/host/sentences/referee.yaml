# For when the Referee plays.
language: en
stakes:
  none: [AskUs, AwardReferee]
  high: [RefereeLeads]
intents:
  RefereeLeads:
    data:
      - sentences:
          - "you (take|tell) the story"
          - "[you] be the (die rector|director|gm)"
          - "[i] pass the story to (you|the referee)"
          - "[it's] your (turn|go)"
          - "set (a|the) scene"
  AskUs:
    data:
      - sentences: ["ask [me|us] (a|another) question"]
  StopAsking:
    data:
      - sentences: ["stop asking [questions]", "no more questions"]
  AwardReferee:
    data:
      - sentences: ["[a] point (to|for) (you|the referee)", "give yourself a point"]
