game: "(quiz|trivia|question game|question one)"
words:
  pass: "To pass is to let a question go by without answering, which costs nothing."
  (level|levels): "There are children's questions and grown-ups' questions, and you can ask me for easier or harder ones."
  (choice|choices): "The choices are the three answers I read out, and only one is right."
  guess: "To guess is to pick an answer when you aren't sure, and a wrong one costs nothing."
  scoring: "Each right answer scores a point, and a wrong one costs nothing."
