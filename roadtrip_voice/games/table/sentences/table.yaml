# These are the plainest forms. Any dice, any length of time and any counter are read by the reading package.
language: en
stakes:
  none: [ReadCounter, TimeLeft, ReadNotes]
  high: [DropNote, DropCounter]
follow_ups:
  once: [CancelTimer, DropCounter, DropNote, Note, PauseTimer, ResumeTimer, SetArrival]
lists:
  dice:
    values:
      - {in: "a (d twenty|d20)", out: d20}
      - {in: "a (d four|d4)", out: d4}
      - {in: "a (d six|d6)", out: d6}
      - {in: "a (d eight|d8)", out: d8}
      - {in: "a (d ten|d10)", out: d10}
      - {in: "a (d twelve|d12)", out: d12}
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
  resource:
    values: [gold, sanity, doom, health, lives, luck, mana, stamina, stars, hit points]
intents:
  Roll:
    data:
      - sentences: ["roll {dice}", "roll (a|the) (die|dice)"]
  FlipCoin:
    data:
      - sentences: ["(flip|toss) a coin", "heads or tails"]
  PickNumber:
    data:
      - sentences: ["pick a [random] number"]
  PickPlayer:
    data:
      - sentences: ["pick someone [at random]"]
  PickOption:
    data:
      - sentences: ["(pick|choose) at random between {words:options}"]
  SetCounter:
    data:
      - sentences: ["{resource:counter} starts at {count:amount}"]
  ChangeCounter:
    data:
      - sentences: ["{resource:counter} goes up [by {count:amount}]"]
  ReadCounter:
    data:
      - sentences: ["how (much|many) {resource:counter} (has|have) {subject:player} got", "<read> the counters"]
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
  Note:
    data:
      - sentences: ["(note|make a note) that {words:text}", "(make|take) a note"]
  ReadNotes:
    data:
      - sentences: ["<read> (the|our) notes", "<read> (the|our) (note|notes) about {words:about}"]
  DropNote:
    data:
      - sentences: ["(delete|forget) the last note", "(delete|forget) the note about {words:about}"]
