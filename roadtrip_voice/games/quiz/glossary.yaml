game: "(quiz|trivia|question game|question one)"
words:
  pass: "To pass is to let a question go by without answering, which costs nothing."
  (level|levels): "The four levels are small children, older children, grown-ups and hard, and yours moves up or down as you answer."
  (choice|choices): "The choices are the answers I read out, and only one is right."
  guess: "To guess is to pick an answer when you aren't sure, and a wrong one costs nothing."
  scoring: "Each right answer scores a point, and a wrong one costs nothing."
  (clue|clues): "A clue takes away one wrong answer, and costs nothing."
  topic: "A topic is what the questions are about, such as animals or space."
