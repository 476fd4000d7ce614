topic: scoreboard
game: "(scoreboard|score board)"
words:
  scoring: "On the scoreboard, anyone can give points to anyone else, so just tell me who gets how many."
  (advantage|disadvantage): "With advantage you roll twice and keep the higher, and with disadvantage the lower."
  (counters|tracker): "Counters are numbers that I keep for you, like gold or lives."
  (timer|timers): "A timer counts down, and I tell you when the time is up."
