language: en
stakes:
  none: [Thanks, Greeting, Farewell, Praise, Insult, WhoAreYou, AreWeThere, Joke, Needs, CannotDo]
intents:
  Thanks:
    data:
      - sentences: ["thank you very much"]
  Greeting:
    data:
      - sentences: ["good morning"]
  Farewell:
    data:
      - sentences: ["goodbye"]
  Praise:
    data:
      - sentences: ["you're the best"]
  Insult:
    data:
      - sentences: ["you're useless"]
  WhoAreYou:
    data:
      - sentences: ["<whats> your name"]
  AreWeThere:
    data:
      - sentences: ["are we [nearly] there yet"]
  Joke:
    data:
      - sentences: ["<tell> a joke"]
  Needs:
    data:
      - sentences: ["i need the toilet"]
  CannotDo:
    data:
      - sentences: ["what time is it"]
