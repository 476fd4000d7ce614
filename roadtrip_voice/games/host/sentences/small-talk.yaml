language: en
stakes:
  none: [Thanks, Greeting, Farewell, Praise, Insult, WhoAreYou, AreWeThere, Joke, Needs, Remark, CannotDo]
catch_all: [CannotDo, Remark, Needs]
expansion_rules:
  other_game: "(twenty questions|20 questions|i spy|charades|hangman|chess|monopoly|would you rather|truth or dare|simon says)"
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
  Remark:
    data:
      - sentences: ["that's not fair"]
        slots: {kind: protest}
      - sentences: ["that's fine"]
        slots: {kind: content}
      - sentences: ["i don't get it"]
        slots: {kind: puzzled}
      - sentences: ["i'm sorry"]
        slots: {kind: sorry}
      - sentences: ["pause the game"]
        slots: {kind: pause}
      - sentences: ["we're going on holiday"]
        slots: {kind: journey}
      - sentences: ["do you like dogs"]
        slots: {kind: personal}
  CannotDo:
    data:
      - sentences: ["what time is it"]
        slots: {kind: clock}
      - sentences: ["call (me|us) a (taxi|cab)"]
        slots: {kind: phone}
      - sentences: ["give me directions"]
        slots: {kind: maps}
      - sentences: ["open the window"]
        slots: {kind: car}
      - sentences: ["read the news"]
        slots: {kind: news}
      - sentences: ["look it up"]
        slots: {kind: facts}
      - sentences: ["order a pizza"]
        slots: {kind: errands}
      - sentences: ["play the radio"]
        slots: {kind: media}
      - sentences: ["sing [me|us] a song"]
        slots: {kind: voice}
      - sentences: ["<begin> <other_game>"]
        slots: {kind: game}
      - sentences: ["<tell> a story"]
        slots: {kind: story}
      - sentences: ["make me a character"]
        slots: {kind: character}
      - sentences: ["tell me when we get there"]
        slots: {kind: later}
