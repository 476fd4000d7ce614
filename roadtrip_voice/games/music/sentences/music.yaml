language: en
stakes:
  none: [NowPlaying, SuggestMusic]
expansion_rules:
  music: "(the music|the song|this song|music)"
  put_on: "(play [us|me]|put on|<give>|can we have|let's have)"
intents:
  PlayMood:
    data:
      - sentences:
          - "<put_on> something [a bit] {mood}"
          - "<put_on> [some|the] {mood} music"
          - "[some] {mood} music"
          - "play (a|an) {mood} (song|track|tune)"
  NextTrack:
    data:
      - sentences: ["[play the] next (track|song)", "skip [this|the] (track|song)", "play something else"]
  StopMusic:
    data:
      - sentences: ["stop <music>", "stop playing", "turn (off the music|the music off|it off|that off)"]
  PauseMusic:
    data:
      - sentences: ["pause <music>", "pause it"]
  ResumeMusic:
    data:
      - sentences: ["(resume|unpause|continue) <music>", "unpause [it]", "play (the|some) music [again]", "turn the music back on"]
  MusicUp:
    data:
      - sentences: ["turn (it|that|the music|the volume) up [a bit|a little]", "turn up the (music|volume)", "volume up", "[a bit] louder"]
  MusicDown:
    data:
      - sentences: ["turn (it|that|the music|the volume) down [a bit|a little]", "turn down the (music|volume)", "volume down", "[a bit] quieter"]
  NowPlaying:
    data:
      - sentences: ["<whats> playing [now]", "what (song|track|music) is this", "<whats> this (song|track)"]
  SuggestMusic:
    data:
      - sentences: ["what [music] should (i|we) play", "suggest (some music|a mood)"]
  FileTrack:
    data:
      - sentences: ["this (one|song|track) is {mood}", "this one's {mood}", "file this [one] under {mood}"]
  PlayTitle:
    data:
      - sentences: ["play {words:title}"]
  Sting:
    data:
      - sentences: ["[<give> a|play a] (drum roll|drumroll)"]
        slots: {sting: drum roll}
      - sentences: ["[<give> a|play a] fanfare"]
        slots: {sting: fanfare}
      - sentences: ["[<give> a|play a|play the] sad trombone"]
        slots: {sting: sad trombone}
