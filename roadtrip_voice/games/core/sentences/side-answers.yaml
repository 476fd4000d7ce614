# What may be asked back, with no wake word, while any question is open. The question is then put again.
language: en
alike: [[DontKnow, Pass]]
intents:
  Define:
    data:
      - sentences: ["<whats> (a|an) {term}", "what does {term} mean", "what does that mean"]
  Help:
    data:
      - sentences: ["what (do|can) i say", "what are my options"]
  ReadList:
    data:
      - sentences: ["<whats> left"]
  Score:
    data:
      - sentences: ["<whats> the score"]
