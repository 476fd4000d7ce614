# Heard without the wake word. Each question listens only for the intents that answer it.
language: en
alike: [["No", Cancel]]
intents:
  "Yes":
    data:
      - sentences: ["yes [please|it was|i do|it is]", "(yeah|yep|yup|okay|ok|sure|absolutely|definitely|correct)", "i agree", "that's right", "i vote yes"]
  "No":
    data:
      - sentences: ["no [thanks|thank you|way]", "(nope|nah)", "i disagree", "no it wasn't", "not me", "i vote no"]
  Cancel:
    data:
      - sentences: ["cancel [that|please]", "never mind"]
  Who:
    data:
      - sentences: ["[it's|to|for|from] {player} [is|does|has]"]
      - sentences: ["i (am|do|have)"]
        slots: {player: me}
  HoldOn:
    data:
      - sentences: ["(hang|hold) on [let me think]", "let me think", "wait a (second|minute)"]
  Choose:
    data:
      - sentences:
          - "[um] [it's|is it|i think [it's]|i'll (say|go with)|the answer is|maybe] [the] {option:choice} [please|i think]"
  Repeat:
    data:
      - sentences:
          - "[(can|could) you] say (that|it|the question) again [please]"
          - "[(can|could) you] repeat [that|the (question|choices|options)] [please]"
          - "what (was the question|were the (choices|options|answers)) [again]"
          - "say again"
  Amount:
    data:
      - sentences: ["{count:points} [points|point]"]
