language: en
lists:
  game_number:
    values:
      - {in: "first", out: 1}
      - {in: "second", out: 2}
      - {in: "third", out: 3}
      - {in: "fourth", out: 4}
      - {in: "last", out: 0}
intents:
  CarryOn:
    data:
      - sentences: ["[let's] carry on [please]", "continue"]
  StartAgain:
    data:
      - sentences: ["[let's] start (again|over) [please]"]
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
