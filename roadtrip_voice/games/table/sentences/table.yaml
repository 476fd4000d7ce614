# These are the plainest forms. Any dice, any length of time and any counter are read by the reading package.
language: en
stakes:
  none: [ReadCounter, TimeLeft, ReadName, ReadNotes]
  high: [DropNote, DropCounter]
follow_ups:
  once: [CancelTimer, DropCounter, DropNote, Note, PauseTimer, ResumeTimer, SetArrival]
terms:
  counter: [grit, nerve, courage, dread, arrows, torches, rations, hit points, hope, stress]
expansion_rules:
  modifier: "((plus|minus) (one|two|three|four|five|six|seven|eight|nine|ten)|with (advantage|disadvantage))"
  # For the wordings, since any noun can be a counter.
  tally: "(grit|nerve|courage|hope|dread|stress|focus|arrows|torches|rations|fuel|ammo|potions|keys|feathers|acorns\
    |spell slots|action points|hero points|shields|hull|oxygen|favour|infamy|mojo|swagger|chaos|tension|suspicion\
    |willpower|sparkles|beans|crowns|shells|bottle caps|credits|charges|marbles|honour|gold|sanity|health|lives)"
lists:
  dice:
    values:
      - {in: "a (d twenty|d20)", out: d20}
      - {in: "a (d four|d4)", out: d4}
      - {in: "a (d six|d6)", out: d6}
      - {in: "a (d eight|d8)", out: d8}
      - {in: "a (d ten|d10)", out: d10}
      - {in: "a (d twelve|d12)", out: d12}
      - {in: "a (d [one] hundred|d100)", out: d100}
      - {in: "two (d six|d6|dice)", out: 2d6}
      - {in: "three (d six|d6|dice)", out: 3d6}
  duration:
    values:
      - {in: "ten (minutes|minute)", out: 600}
      - {in: "thirty (seconds|second)", out: 30}
      - {in: "one minute", out: 60}
      - {in: "two (minutes|minute)", out: 120}
      - {in: "three (minutes|minute)", out: 180}
      - {in: "five (minutes|minute)", out: 300}
      - {in: "fifteen (minutes|minute)", out: 900}
      - {in: "twenty (minutes|minute)", out: 1200}
      - {in: "(half an hour|thirty minutes|thirty minute)", out: 1800}
      - {in: "(an|one) hour", out: 3600}
      - {in: "two hours", out: 7200}
      - {in: "three hours", out: 10800}
      - {in: "five (seconds|second)", out: 5}
      - {in: "ten (seconds|second)", out: 10}
      - {in: "fifteen (seconds|second)", out: 15}
      - {in: "twenty (seconds|second)", out: 20}
      - {in: "forty (seconds|second)", out: 40}
      - {in: "forty five (seconds|second)", out: 45}
      - {in: "ninety (seconds|second)", out: 90}
      - {in: "four (minutes|minute)", out: 240}
      - {in: "six (minutes|minute)", out: 360}
      - {in: "seven (minutes|minute)", out: 420}
      - {in: "eight (minutes|minute)", out: 480}
      - {in: "nine (minutes|minute)", out: 540}
      - {in: "twelve (minutes|minute)", out: 720}
      - {in: "twenty five (minutes|minute)", out: 1500}
      - {in: "forty (minutes|minute)", out: 2400}
      - {in: "forty five (minutes|minute)", out: 2700}
      - {in: "fifty (minutes|minute)", out: 3000}
      - {in: "ninety (minutes|minute)", out: 5400}
      - {in: "four hours", out: 14400}
      - {in: "five hours", out: 18000}
      - {in: "six hours", out: 21600}
      - {in: "an hour and a half", out: 5400}
  resource:
    values: [gold, sanity, doom, health, lives, luck, mana, stamina, stars, hit points]
intents:
  Roll:
    data:
      - sentences: ["roll {dice} [<modifier>]", "roll (a|the) (die|dice)"]
  FlipCoin:
    data:
      - sentences: ["(flip|toss) a coin", "heads or tails"]
  PickNumber:
    data:
      - sentences: ["pick a [random] number [(from|between) one (to|and) (ten|twenty|a hundred)]"]
  PickPlayer:
    data:
      - sentences: ["pick someone [at random]"]
  PickOption:
    data:
      - sentences: ["(pick|choose) at random between {words:options}"]
  SetCounter:
    data:
      - sentences:
          - "{resource:counter} starts at {count:amount}"
          - "everyone (has|starts with) {count:amount} {resource:counter}"
  ChangeCounter:
    data:
      - sentences: ["{resource:counter} goes up [by {count:amount}]"]
      - sentences:
          - "{counter} goes (up|down) [by {count:amount}]"
          - "{subject:player} (loses|lose|gains|gain|spends|spend) {count:amount} {counter}"
  ReadCounter:
    data:
      - sentences:
          - "how (much|many) {resource:counter} (has|have) {subject:player} got"
          - "<read> the counters"
      - sentences: ["how (much|many) {counter} ((has|have) {subject:player} got|(does|do) {subject:player} have)"]
  DropCounter:
    data:
      - sentences: ["stop counting {resource:counter}"]
  SetTimer:
    data:
      - sentences: ["(set|start) a timer for {duration:seconds}", "(set|start) a timer"]
  ExtendTimer:
    data:
      - sentences: ["add {duration:seconds} to the timer"]
  TimeLeft:
    data:
      - sentences: ["how long is left [on the timer]"]
  CancelTimer:
    data:
      - sentences: ["(cancel|stop) the timer"]
  PauseTimer:
    data:
      - sentences: ["pause the timer"]
  ResumeTimer:
    data:
      - sentences: ["(resume|unpause) the timer"]
  SetArrival:
    data:
      - sentences: ["we'll be there in {duration:seconds}"]
  Start:
    data:
      - sentences: ["just keep score", "start a scoreboard", "keep score [for us]"]
        slots: {game: scoreboard}
  Resume:
    data:
      - sentences: ["<back_to> the scoreboard"]
        slots: {game: scoreboard}
  Nickname:
    data:
      - sentences: ["{owner:player} character is (called|named) {words:name}"]
  ReadName:
    data:
      - sentences: ["<whats> {owner:player} character called"]
  Note:
    data:
      - sentences: ["(note|make a note) that {words:text}", "(make|take) a note"]
  ReadNotes:
    data:
      - sentences: ["<read> (the|our) notes", "<read> (the|our) (note|notes) about {words:about}"]
  DropNote:
    data:
      - sentences: ["(delete|forget) the last note", "(delete|forget) the note about {words:about}"]
