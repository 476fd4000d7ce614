game: "(scoreboard|score board)"
words:
  (d twenty|d20|d six|d6): "A d twenty is a die with twenty sides, and a d six is the ordinary kind."
  (advantage|disadvantage): "With advantage you roll twice and keep the higher, and with disadvantage the lower."
  (counters|tracker): "Counters are numbers that I keep for you, like gold or lives."
  (timer|timers): "A timer counts down, and I tell you when the time is up."
