language: en
expansion_rules:
  a_quiz: "([a|the|a new|another|our|a game of] (quiz|trivia) [game])"
  easier: "((easier|easy) (questions|ones))"
  harder: "((harder|hard) (questions|ones))"
  for_small: "((small children's|the easiest) questions)"
  for_children: "((children's|kids|older children's) (questions|ones))"
  for_adults: "((grown up|adult) (questions|ones))"
  hardest: "(the hardest questions)"
stakes:
  none: [WhichLevel, HowOld, QuizTopics]
follow_ups:
  once: [Age, QuizTopic]
intents:
  Start:
    data:
      - sentences: ["<begin> a quiz", "<begin> <a_quiz>", "(let's (do|have)|give (me|us)) (a|another) quiz", "quiz (me|us|time)", "another quiz"]
        slots: {game: quiz}
      - sentences: ["<begin> a quiz (with|of) {points:questions} questions [each]"]
        slots: {game: quiz}
      - sentences: ["[<begin>|let's (do|have)] a quiz (about|on) {words:topic}", "quiz (me|us) (on|about) {words:topic}"]
        slots: {game: quiz}
      - sentences: ["<begin> a quiz (with|of) {points:questions} questions [each] (about|on) {words:topic}"]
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
        slots: {level: easier}
      - sentences: ["[i want] <harder>", "give {player} <harder>", "<harder> for {player}"]
        slots: {level: harder}
      - sentences: ["[i want] <for_small>", "give {player} <for_small>"]
        slots: {level: small}
      - sentences: ["[i want] <for_children>", "give {player} <for_children>", "<for_children> for {player}"]
        slots: {level: children}
      - sentences: ["[i want] <for_adults>", "give {player} <for_adults>", "<for_adults> for {player}"]
        slots: {level: adults}
      - sentences: ["[i want] <hardest>", "give {player} <hardest>"]
        slots: {level: hard}
  Clue:
    data:
      - sentences: ["give {player} a clue", "a clue"]
        requires_context: {game: quiz}
  WhichLevel:
    data:
      - sentences: ["what level am i on", "what level is {player} on"]
  Age:
    data:
      - sentences: ["{player_is:player} {count:age} [years old]"]
  HowOld:
    data:
      - sentences: ["how old is {player}", "how old am i"]
  QuizTopic:
    data:
      - sentences: ["change the topic to {words:topic}", "questions about {words:topic}"]
  QuizTopics:
    data:
      - sentences: ["what topics are there", "what are the [quiz] topics"]
