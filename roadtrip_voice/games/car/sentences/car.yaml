language: en
stakes:
  none: [TripReport, WhoIsGrownUp]
  high: [Rename, GotOut, TakeSeat, Forget, NewTrip, Nickname, DropNickname, GrownUp, AllGrownUp, NotGrownUp]
expansion_rules:
  a_grown_up: "(a grown up|a grownup|an adult)"
never_asked: [Busy]  # a question is the very thing that the Driver asks to be spared
intents:
  NewPlayer:
    data:
      - sentences:
          - "new player"
          - "add [a] [new] player"
          - "(we have|we've got|there's|<im>) a new player"
          - "(i want to|can i) (play|join) [too]"
  Rename:
    data:
      - sentences: ["call me {words:name}", "change my name to {words:name}"]
  Nickname:
    data:
      - sentences:
          - "{name:player} (also answers to|is also called) {words:name}"
          - "{owner:player} nickname is {words:name}"
      - sentences: ["(i also answer to|also call me) {words:name}"]
        slots: {player: me}
  DropNickname:
    data:
      - sentences: ["(drop|forget) the nickname {words:name}"]
  GrownUp:
    data:
      - sentences: ["{player_is:player} [also] <a_grown_up> [too]", "make {player} a grown up"]
  AllGrownUp:
    data:
      - sentences: ["<were> (all|both) (adults|grown ups|grownups) [here]", "(everyone|everybody) is <a_grown_up>"]
  NotGrownUp:
    data:
      - sentences: ["({player_is:player} not|{name:player} isn't) <a_grown_up>"]
  WhoIsGrownUp:
    data:
      - sentences: ["who are the grown ups"]
  LearnName:
    data:
      - sentences:
          - "learn [how to say] {owner:player} name"
          - "(you're|you are) saying {owner:player} name wrong"
          - "{owner:player} name is pronounced {words:name}"
  Relearn:
    data:
      - sentences: ["learn {owner:player} voice again", "(learn|relearn) {owner:player} voice"]
  TakeSeat:
    data:
      - sentences:
          - "{player_is:player} [now] (driving|the driver) [now]"
          - "{name:player} (takes|has) the wheel"
        slots: {seat: driver}
      - sentences: ["(i'll|i will) drive"]
        slots: {seat: driver, player: me}
      - sentences:
          - "{name:player} (has|has got|takes|gets|calls) shotgun [now]"
          - "{player_is:player} [now] [riding|the|in|got] shotgun [now]"
        slots: {seat: shotgun}
      - sentences: ["(i have|i've got|i got|i call|i take|i'll take) shotgun [now]"]
        slots: {seat: shotgun, player: me}
  Asleep:
    data:
      - sentences:
          - "{player_is:player} (asleep|sleeping|napping|going to sleep|taking a nap|having a nap) [now]"
          - "{name:player} (fell asleep|has fallen asleep|has gone to sleep|went to sleep)"
  Awake:
    data:
      - sentences: ["{player_is:player} awake [now|again]", "{subject:player} woke up", "{name:player} has woken up"]
  GotOut:
    data:
      - sentences:
          - "{subject:player} [has] got out [of the car]"
          - "{name:player} [has] left [the car]"
          - "{player_is:player} (getting out|leaving)"
  Back:
    data:
      - sentences: ["{player_is:player} back [in the car|now|again]", "{name:player} (got back in|came back)"]
      - sentences: ["<im> not busy [now|any more|anymore]"]
        slots: {player: me}
  Busy:
    data:
      - sentences: ["<im> busy [now|right now|driving]", "i need to concentrate"]
  NewTrip:
    data:
      - sentences: ["new trip", "[let's] (start|begin) a new trip"]
  TripReport:
    data:
      - sentences: ["how did (the|our) trip go", "how was (the|our) trip", "(how's|how is) the trip going"]
  Practise:
    data:
      - sentences: ["let's (practise|practice)", "start (practice|practise)"]
  EndPractice:
    data:
      - sentences: ["(end|stop) [the] (practice|practise)"]
  Forget:
    data:
      - sentences: ["forget [about] {player}", "forget {owner:player} voice"]
