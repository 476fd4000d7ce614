language: en
stakes:
  high: [Yield]
intents:
  Counter:
    data:
      - sentences: ["[i] counter [that|please]"]
  Yield:
    data:
      - sentences: ["i yield [please]", "yield", "go ahead"]
