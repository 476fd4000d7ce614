language: en
stakes:
  none: [PersonalBest, HighScore, MostWins]
intents:
  PersonalBest:
    data:
      - sentences:
          - "is that {owner:player} best [score|ever]"
          - "<whats> {owner:player} (best score|personal best|best) [(in|at) [the] {game}]"
  HighScore:
    data:
      - sentences: ["<whats> the (record|high score) [(in|for) [the] {game}]"]
  MostWins:
    data:
      - sentences:
          - "(who's|who has) won the most [games] [ever|(in|at) [the] {game}]"
          - "how many (games|times) (has|have) {subject:player} won"
