language: en
stakes:
  none: [ReadRule, ReadRules, ThingWorth]
expansion_rules:
  house_rule: "(house rule [number] {rule_number:number}|rule [number] {rule_number:number})"
terms:
  thing: [cow, horse, yellow car, tractor, windmill, sheep, red lorry, bridge, burping, tunnel, cows, horses, yellow cars, tractors]
  deed: [swore, burped, whined, kicked the seat, shouted, picked his nose, was rude, sang, is swearing, keeps whining]
defaults:
  ClaimThing: {count: 1}
  ScoreThing: {count: 1}
intents:
  NewRule:
    data:
      - sentences:
          - "new [house] rule"
          - "(i have|i've got|[i|i'd like to|i want to] (propose|suggest)|add|make|let's (make|add)) a [new] [house] rule"
      - sentences: ["new [house] rule {words:text}"]
  ChangeRule:
    data:
      - sentences: ["(change|amend) <house_rule>"]
  RepealRule:
    data:
      - sentences: ["(repeal|remove|delete|scrap|get rid of) <house_rule>"]
  ReadRule:
    data:
      - sentences: ["<read> <house_rule>", "<whats> house rule [number] {rule_number:number}"]
  ReadRules:
    data:
      - sentences:
          - "<read> [all] (the|our) (house rules|rule book|rulebook)"
          - "(what are|<tell>|list) (the|our) house rules"
          - "read (house rules|the rules)"
  ScoreThing:
    data:
      - sentences: ["[a|an|one|that's a|that's an] {thing} for {player}", "give {player} (a|an) {thing}"]
      - sentences: ["{points:count} [more] {thing} for {player}"]
  ClaimThing:
    data:
      - sentences: ["{subject:player} [just|can] (saw|spotted|see) (a|an|another|the) {thing}"]
      - sentences: ["{subject:player} [just|can] (saw|spotted|see) {points:count} [more] {thing}"]
  ReportDeed:
    data:
      - sentences: ["{subject:player} [just] {deed:thing} [again]"]
  ThingWorth:
    data:
      - sentences: ["<whats> [a|an] {thing} worth"]
