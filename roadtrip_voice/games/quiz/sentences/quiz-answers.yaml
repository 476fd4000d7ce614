language: en
stakes:
  none: [DontKnow]
intents:
  Pass:
    data:
      - sentences: ["skip (this|the) question", "next question [please]"]
  DontKnow:
    data:
      - sentences: ["i don't know", "[i] (dunno|don't know)", "[i have|i've] no (idea|clue)"]
  Clue:
    data:
      - sentences: ["[give me|can i have|i need] a (clue|hint) [please]", "(clue|hint) [please]"]
