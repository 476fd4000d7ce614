language: en
stakes:
  none: [EnforceableRules, RuleAbout]
terms:
  event: [we go underground, a dragon appears, we enter a tavern, night falls, we cross a river, the villain escapes]
follow_ups:
  one_player: [Happened]
intents:
  Happened:
    data:
      - sentences: ["{event}"]
  EnforceableRules:
    data:
      - sentences: ["(what|which) rules can you enforce"]
  RuleAbout:
    data:
      - sentences: ["<whats> the [house] rule about {words:about}"]
  BreakRule:
    data:
      - sentences: ["{subject:player} broke <house_rule>", "{subject:player} broke a rule"]
  Challenge:
    data:
      - sentences: ["[i] challenge (that|the) claim"]
