game: "(quiz|trivia|question game)"
words:
  pass: "To pass is to let a question go by without answering, which costs nothing."
  (level|levels): "There are children's questions and grown-ups' questions, and you can ask me for easier or harder ones."
