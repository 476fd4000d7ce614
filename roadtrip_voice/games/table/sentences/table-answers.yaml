language: en
intents:
  Duration:
    data:
      - sentences: ["[for] {duration:seconds} [please]"]
