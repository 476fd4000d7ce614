language: en
intents:
  Object:
    data:
      - sentences: ["i object [to that]", "objection", "(yes|yeah) [i do|i object]", "i (don't agree|disagree|do)"]
  NoObjection:
    data:
      - sentences: ["no (objection|objections)", "(no|nope|none)", "fine by me"]
  Amend:
    data:
      - sentences: ["make it {count:amount} [points|point]"]
