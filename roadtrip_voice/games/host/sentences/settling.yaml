# Saying how things are, or should be, and leaving the Referee to work out the move.
language: en
stakes:
  none: [Commend, Complain]
  high: [SetScore, ClearScore, SwapSeats, CalledBy]
follow_ups:
  once: [CalledBy, SwapSeats, WinningScore]
intents:
  SetScore:
    data:
      - sentences: ["put {player} (back to|back on|on) {count:points}", "set {owner:player} score to {count:points}"]
  ClearScore:
    data:
      - sentences: ["reset the (score|scores)", "put {player} back to zero"]
  WinningScore:
    data:
      - sentences: ["first to {count:points} [points] wins"]
  SwapSeats:
    data:
      - sentences: ["{name:player} and {subject:other} [have] swapped seats", "(we've|we) swapped seats"]
  CalledBy:
    data:
      - sentences: ["{name:caller} [always|usually] (call|calls) {player} {words:name}"]
  Commend:
    data:
      - sentences: ["{name:player} asked a (great|good) question", "well done {name:player}"]
  Complain:
    data:
      - sentences: ["{player_is:player} being boring"]
