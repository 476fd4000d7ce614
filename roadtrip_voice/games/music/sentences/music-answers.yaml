language: en
intents:
  Mood:
    data:
      - sentences: ["[something] {mood} [music]"]
