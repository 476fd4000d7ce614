# Lines that lean on what was just said. Each is heard as the command that it stands for.
# Any sentence file may have `follow_ups`: docs/conversation.md says what they mean.
language: en
stakes:
  none: [Again, Another, Different, More, Less, OtherWay, GiveBack, Double, Halve, PlayAgain]
follow_ups:
  another:
    AskUs: AskUs
    CarAction: CarAction
    Help: MoreHelp
    Joke: Joke
    MoreHelp: MoreHelp
    MoviePrompt: MoviePrompt
    NewStranger: NewStranger
    NextScene: NextScene
    NextTrack: NextTrack
    NowPlaying: NextTrack
    Opener: Opener
    PickNumber: PickNumber
    PickOption: PickOption
    PickPlayer: PickPlayer
    PlayMood: NextTrack
    PlayTitle: NextTrack
    ResumeMusic: NextTrack
    Rumour: Rumour
    SuggestMusic: SuggestMusic
    Travel: Travel
    Twist: Twist
    Underground: Underground
    Weather: Weather
  opposites:
    Award: Deduct
    MusicUp: MusicDown
    SpeakLouder: SpeakSofter
  signed: {ChangeCounter: amount, Reputation: by}
  once:
    - Appeal
    - Arrived
    - Cancel
    - CarryOn
    - EndGame
    - EndPractice
    - ForgetCar
    - NewTrip
    - Pair
    - PauseMusic
    - Practise
    - Quiet
    - Rename
    - Resume
    - Start
    - Stop
    - StopMusic
    - TheEnd
  one_player: [Forget, LearnName, Nickname, PassStory, Relearn, SleepInPocket, SwapSeats, TakeSeat]
  whole_car: [Again, Score]
  for_a_player: [FlipCoin, ReadCounter, Roll]
intents:
  Again:
    data:
      - sentences: ["[the] same again", "(do (that|it)|and) again"]
      - sentences: ["and {player} [too|as well]", "{player} (too|as well)", "[the] same for {player}", "[and] what about {player}"]
      - sentences: ["[and] {count:points} more"]
      - sentences: ["and {player} {count:points}"]
  Another:
    data:
      - sentences: ["[and|<give>] another [one]"]
  Different:
    data:
      - sentences: ["[<give>] a different one"]
  More:
    data:
      - sentences: ["[a bit|a little|even] more"]
  OtherWay:
    data:
      - sentences: ["[no] [the] other way [round|around]"]
  Less:
    data:
      - sentences: ["[that's] too much", "a bit less"]
  GiveBack:
    data:
      - sentences: ["give it back"]
  Double:
    data:
      - sentences: ["double (it|that)"]
  Halve:
    data:
      - sentences: ["halve (it|that)"]
  Mend:
    data:
      - sentences: ["[no|actually] make (that|it) {count:points}", "[no|actually] make that {player}"]
      - sentences: ["[no|actually] make (that|it) {duration:points}"]
      - sentences: ["[no] i meant give"]
        slots: {instead: Award}
      - sentences: ["[no] i meant take"]
        slots: {instead: Deduct}
      - sentences: ["no i meant [the] {game}"]
  PlayAgain:
    data:
      - sentences: ["[let's] play again", "rematch"]
