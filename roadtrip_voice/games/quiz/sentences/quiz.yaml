language: en
expansion_rules:
  a_quiz: "([a|the|a new|another|our|a game of] (quiz|trivia) [game])"
  easier: "((easier|easy|children's|kids) (questions|ones))"
  harder: "((harder|hard|grown up|adult) (questions|ones))"
intents:
  Start:
    data:
      - sentences: ["<begin> a quiz", "<begin> <a_quiz>", "(let's (do|have)|give (me|us)) (a|another) quiz", "quiz (me|us|time)", "another quiz"]
        slots: {game: quiz}
      - sentences: ["<begin> a quiz (with|of) {points:questions} questions [each]"]
        slots: {game: quiz}
  Resume:
    data:
      - sentences: ["<back_to> the quiz", "<back_to> [our] quiz"]
        slots: {game: quiz}
  HowToPlay:
    data:
      - sentences: ["how do (we|you|i) play the quiz"]
        slots: {game: quiz}
  EndGame:
    data:
      - sentences: ["[<lets>] (end|finish|stop) the quiz"]
        requires_context: {game: quiz}
  Turn:
    data:
      - sentences: ["how many questions are left"]
        requires_context: {game: quiz}
  QuizLevel:
    data:
      - sentences: ["[i want] <easier>", "give {player} <easier>", "<easier> for {player}"]
        slots: {level: children}
      - sentences: ["[i want] <harder>", "give {player} <harder>", "<harder> for {player}"]
        slots: {level: adults}
