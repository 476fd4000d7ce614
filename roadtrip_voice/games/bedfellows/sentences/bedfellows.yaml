language: en
stakes:
  none: [ReadSheet, Explain, ReadPacts, Weather, Inventory, Rumour]
  high: [Retire, Damage, BreakPact]
expansion_rules:
  sleep: "((we|we all|we'll|let's) (sleep|go to sleep)|<were> sleeping)"
  a_token: "(a|one|my) token"
  bedfellows_rule: "([strange] bedfellows rule [number] {bedfellows_rule:rule})"
lists:
  bed:
    values:
      - {in: "sleeping (bag|bags)", out: sleeping bag}
      - {in: "[rickety] twin [bed]", out: rickety twin}
      - {in: "[california] queen [bed|size bed]", out: queen}
  die:
    values:
      - {in: "(d four|d 4|d4)", out: 4}
      - {in: "(d six|d 6|d6)", out: 6}
      - {in: "(d eight|d 8|d8)", out: 8}
      - {in: "(d ten|d 10|d10)", out: 10}
      - {in: "(d twelve|d 12|d12)", out: 12}
  attitude:
    values:
      - {in: "gullible", out: 4}
      - {in: "(friendly|trusting)", out: 6}
      - {in: "(wary|sceptical|skeptical)", out: 10}
      - {in: "suspicious", out: 12}
  bedfellows_rule:
    values:
      - {in: "(ten|10)", out: "10"}
      - {in: "(zero|0)", out: "0"}
      - {in: "(one|1)", out: "1"}
      - {in: "(two|2)", out: "2"}
      - {in: "(three|3)", out: "3"}
      - {in: "(three point five|three and a half|3.5)", out: "3.5"}
      - {in: "(four|4)", out: "4"}
      - {in: "(five|5)", out: "5"}
      - {in: "(six|6)", out: "6"}
      - {in: "(seven|7)", out: "7"}
      - {in: "(eight|8)", out: "8"}
      - {in: "(nine|9)", out: "9"}
      - {in: "(eleven|11)", out: "11"}
      - {in: "(twelve|12)", out: "12"}
      - {in: "(thirteen|13)", out: "13"}
      - {in: "(fourteen|14)", out: "14"}
      - {in: "(fourteen point five|fourteen and a half|14.5)", out: "14.5"}
      - {in: "(fourteen point (seven|seventy) five|fourteen and three quarters|14.75)", out: "14.75"}
      - {in: "(fifteen|15)", out: "15"}
      - {in: "(sixteen|16)", out: "16"}
      - {in: "(seventeen|17)", out: "17"}
      - {in: "(eighteen|18)", out: "18"}
  topic:
    values:
      - {in: "(danger coins|danger|danger checks)", out: "10"}
      - {in: "(calvinball|house rules)", out: "0"}
      - {in: "(pacts|pact magic|magic|spells|curses)", out: "1"}
      - {in: "(wealth [bands]|money|big purchases)", out: "2"}
      - {in: "(lies|lying|deception|strangers)", out: "3"}
      - {in: "reputation", out: "3.5"}
      - {in: "(underground|subterranean moods)", out: "5"}
      - {in: "(rumours|rumors)", out: "6"}
      - {in: "(travel|weather)", out: "7"}
      - {in: "(time|timekeeping)", out: "8"}
      - {in: "tokens", out: "9"}
      - {in: "(fey [lore|rules]|fairies)", out: "11"}
      - {in: "(die rector|director|game master|die rector's principles)", out: "12"}
      - {in: "(thievery|stealing)", out: "13"}
      - {in: "damage [coins]", out: "14"}
      - {in: "(retiring|retirement|death)", out: "14.5"}
      - {in: "(foes|enemies|wounds)", out: "14.75"}
      - {in: "(beds|sleeping|pockets|pocket sleeping)", out: "15"}
      - {in: "(crafting|coffin flops|coffin flop)", out: "16"}
      - {in: "(potions|drink|drinks|drinking|alcohol)", out: "17"}
      - {in: "(inventory|carrying)", out: "18"}
intents:
  Start:
    data:
      - sentences: ["<begin> (strange bedfellows|bedfellows|strange bed fellows)"]
        slots: {game: bedfellows}
  Resume:
    data:
      - sentences: ["<back_to> (strange bedfellows|bedfellows|strange bed fellows)"]
        slots: {game: bedfellows}
  ReadSheet:
    data:
      - sentences: ["<read> {owner:player} [character] sheet", "<whats> on {owner:player} sheet"]
        requires_context: &in_play {game: bedfellows}
  Explain:
    data:
      - sentences:
          - "explain [the] {topic:rule}"
          - "(explain|<whats>) [[strange] bedfellows] rule [number] {bedfellows_rule:rule}"
          - "<read> <bedfellows_rule>"
          - "how (do|does) [the] {topic:rule} work"
        requires_context: *in_play
  RepealBedfellowsRule:
    data:
      - sentences: ["(repeal|remove|scrap) <bedfellows_rule>"]
        requires_context: *in_play
  RestoreBedfellowsRule:
    data:
      - sentences: ["(restore|bring back) <bedfellows_rule>"]
        requires_context: *in_play
  MakePact:
    data:
      - sentences:
          - "(i make|i want to make|i'd like to make|<im> making|make) a (pact|deal)"
          - "i cast a spell"
          - "{name:player} makes a pact"
          - "(i (make|strike)|{name:player} (makes|strikes)) a (pact|deal) {words:terms}"
        requires_context: *in_play
  ReadPacts:
    data:
      - sentences: ["<read> {owner:player} (pact|pacts)"]
        requires_context: *in_play
  BreakPact:
    data:
      - sentences: ["{subject:player} (broke|has broken|breaks|break) (her|his|their|my|a|the) pact", "{subject:player} reneged"]
        requires_context: *in_play
  LiftCurse:
    data:
      - sentences: ["[i] lift {owner:player} curse", "[i] lift the curse (on|from) {player}"]
        requires_context: *in_play
  BigPurchase:
    data:
      - sentences: ["big purchase [for {player}]", "i make a big purchase", "{name:player} makes a big purchase"]
        requires_context: *in_play
  GetRicher:
    data:
      - sentences: ["{subject:player} (gets|get|got) richer"]
        requires_context: *in_play
  Lie:
    data:
      - sentences: ["(i tell|<im> telling) a lie", "{name:player} tells a lie"]
        requires_context: *in_play
  NewStranger:
    data:
      - sentences:
          - "[a|we meet a] new stranger [[with a|with] {die}]"
          - "[a|we meet a] new {attitude:die} stranger"
        requires_context: *in_play
  Reputation:
    data:
      - sentences: ["(raise|increase) {owner:player} reputation"]
        slots: {by: 1}
        requires_context: *in_play
      - sentences: ["(lower|reduce) {owner:player} reputation"]
        slots: {by: -1}
        requires_context: *in_play
  Underground:
    data:
      - sentences: ["(we go|<were> going|let's go|we head) underground"]
        requires_context: *in_play
  Rumour:
    data:
      - sentences: ["[are there|heard|have you heard] any (rumours|rumors)", "(<tell>|<give>) (a|another) (rumour|rumor)"]
        requires_context: *in_play
  RumourTruth:
    data:
      - sentences: ["(was|is) (that|it|the (rumour|rumor)|that (rumour|rumor)) true"]
        requires_context: *in_play
  Travel:
    data:
      - sentences: ["(we|let's) travel (by day|during the day)", "<were> (travelling|traveling) by day"]
        slots: {by: day}
        requires_context: *in_play
      - sentences: ["(we|let's) travel (by|at) night", "<were> (travelling|traveling) (by|at) night", "random encounter"]
        slots: {by: night}
        requires_context: *in_play
  Weather:
    data:
      - sentences: ["<whats> the weather [like]"]
        requires_context: *in_play
  DontKnowYou:
    data:
      - sentences: ["i (don't|do not) know (them|you|him|her)"]
        requires_context: *in_play
  DangerCheck:
    data:
      - sentences:
          - "[i make a|make a|do a] danger check [for {player}]"
          - "flip {owner:player} [danger] coins"
          - "{name:player} makes a danger check"
        requires_context: *in_play
  SpendToken:
    data:
      - sentences: ["[i|i'll] (spend|use) <a_token>", "{name:player} (spends|uses) a token"]
        requires_context: *in_play
  GiveToken:
    data:
      - sentences: ["[a] token (for|to) {player}", "give {player} a token", "give a token to {player}"]
        requires_context: *in_play
  Thievery:
    data:
      - sentences: ["[i try|roll|roll for] thievery [for {player}]"]
        requires_context: *in_play
      - sentences: ["[i try|roll|roll for] thievery [for {player}] with {count:tokens} (tokens|token)"]
        requires_context: *in_play
      - sentences: ["[i try|roll|roll for] thievery [for {player}] with a token"]
        slots: {tokens: 1}
        requires_context: *in_play
  OneMoreDie:
    data:
      - sentences: ["[roll|buy|i buy] (one more|another) (die|dice) [for {player}]"]
        requires_context: *in_play
  Damage:
    data:
      - sentences: ["{subject:player} (takes|take|took) [a|one|some] damage [coin]", "{name:player} gets hurt", "{subject:player} (takes|take) {count} damage"]
        requires_context: *in_play
  SatOut:
    data:
      - sentences: ["{subject:player} (sat|sits|sit) (this|that) one out"]
        requires_context: *in_play
  Retire:
    data:
      - sentences: ["i (retire|want to retire)", "<im> retiring", "{name:player} retires"]
        requires_context: *in_play
  Height:
    data:
      - sentences: ["{player_is:player} {count:feet} (feet|foot) tall"]
        requires_context: *in_play
  Wound:
    data:
      - sentences: ["[i|we] wound the (enemy|foe|monster)", "the (enemy|foe|monster) takes (a wound|{count} wounds)"]
        requires_context: *in_play
  FatalWound:
    data:
      - sentences: ["[a|that's a|it's a] fatal wound"]
        requires_context: *in_play
  SleepInBed:
    data:
      - sentences: ["<sleep> (in|on) (a|the) {bed}", "<sleep> in {bed}", "a {bed}"]
        requires_context: *in_play
  SleepOnGround:
    data:
      - sentences: ["<sleep> on the (ground|floor)"]
        requires_context: *in_play
  SleepInPocket:
    data:
      - sentences:
          - "(i sleep|i'll sleep|<im> sleeping) in {owner:host} pocket"
          - "{name:player} sleeps in {owner:host} pocket"
        requires_context: *in_play
  Craft:
    data:
      - sentences: ["(we|let's) (craft|make|build) something"]
        requires_context: *in_play
  CoffinFlop:
    data:
      - sentences: ["[we (try|do|attempt) a] coffin flop"]
        requires_context: *in_play
  Drink:
    data:
      - sentences: ["i (drink|take) (a|another) potion", "{name:player} drinks a potion", "{subject:player} (drink|drinks) {count} potions"]
        requires_context: *in_play
  PickUp:
    data:
      - sentences: ["i pick up {count} {words:thing}", "i pick up {words:thing}", "{name:player} picks up {words:thing}"]
        requires_context: *in_play
  UseItem:
    data:
      - sentences:
          - "i (use|lose|eat) {count} of (the|my) {words:thing}"
          - "i (use|lose) {words:thing}"
          - "{name:player} (uses|loses) {words:thing}"
        requires_context: *in_play
  DropItems:
    data:
      - sentences: ["i drop {words:thing}", "{name:player} drops {words:thing}"]
        requires_context: *in_play
  Inventory:
    data:
      - sentences:
          - "what am i (carrying|holding)"
          - "(what is|what's) {name:player} carrying"
          - "(<read>|<whats> in) {owner:player} inventory"
        requires_context: *in_play
  NextScene:
    data:
      - sentences: ["what happens (next|now)", "(next|new|another) scene"]
        requires_context: *in_play
      - sentences: ["[a] (new|next|different) quest", "another quest", "[play] the quest (about|with) {words:about}"]
        slots: {quest: new}
        requires_context: *in_play
