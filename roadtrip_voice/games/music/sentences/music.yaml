language: en
often_said: [PlayMood, NextTrack, MusicDown, StopMusic]
stakes:
  none: [NowPlaying, SuggestMusic, ListMoods, Mute]
alike:
  - [Mute, Quiet]
  - [PauseMusic, StopMusic]
  - [Unmute, ResumeMusic]
  - [RestartTrack, RepeatTrack]
  - [PlayMood, PlayTitle]
  - [MusicUp]
  - [MusicDown]
follow_ups:
  another:
    {Calmer: Calmer, Livelier: Livelier, PlayFavourites: NextTrack, PlayMore: NextTrack, Shuffle: NextTrack, BanTrack: NextTrack}
  opposites: {Calmer: Livelier, NextTrack: PreviousTrack}
  once: [BanTrack, FollowStory, Mute, StopAfterTrack, StopFollowing, UnbanTrack, Unmute]
expansion_rules:
  music: "(the music|the song|this song|music)"
  put_on: "(play [us|me]|put on|<give>|can we have|let's have)"
lists:
  music_share:
    values:
      - {in: "fifty [percent]", out: 50%}
      - {in: "(half|halfway|medium)", out: 50%}
      - {in: "zero [percent]", out: 0%}
      - {in: "ten percent", out: 10%}
      - {in: "twenty [percent]", out: 20%}
      - {in: "twenty five [percent]", out: 25%}
      - {in: "thirty [percent]", out: 30%}
      - {in: "forty [percent]", out: 40%}
      - {in: "sixty [percent]", out: 60%}
      - {in: "seventy [percent]", out: 70%}
      - {in: "seventy five [percent]", out: 75%}
      - {in: "eighty [percent]", out: 80%}
      - {in: "ninety [percent]", out: 90%}
      - {in: "(one|a) hundred [percent]", out: 100%}
  music_whole:
    values:
      - {in: "(everything|all|the lot|whole lot|library|collection|my music|our music|my songs|our songs)", out: everything}
intents:
  PlayMood:
    data:
      - sentences:
          - "<put_on> something [a bit] {mood}"
          - "<put_on> [some|the] {mood} music"
          - "[some] {mood} music"
          - "play (a|an) {mood} (song|track|tune)"
  Calmer:
    data:
      - sentences: ["[play] something calmer", "calmer [music]"]
  Livelier:
    data:
      - sentences: ["[play] something (livelier|more intense)", "more intense"]
  ListMoods:
    data:
      - sentences: ["what [kinds of] music (have you got|do you have)"]
  SuggestMusic:
    data:
      - sentences: ["what [music] should (i|we) play", "suggest (some music|a mood)"]
  FollowStory:
    data:
      - sentences: ["you pick the music [from now on]", "follow the story"]
  StopFollowing:
    data:
      - sentences: ["stop (following the story|picking the music)"]
  PlayTitle:
    data:
      - sentences: ["play {words:title}"]
  QueueTitle:
    data:
      - sentences: ["after this [song] play {words:title}"]
  PlayMore:
    data:
      - sentences: ["play (this|the whole) album"]
        slots: {of: album}
      - sentences: ["[play] more by this (artist|band|singer)"]
        slots: {of: artist}
  Shuffle:
    data:
      - sentences: ["shuffle [the music]"]
      - sentences: ["shuffle {music_whole:what}"]
  PlayInOrder:
    data:
      - sentences: ["play them in order", "(stop shuffling|shuffle off)"]
  NextTrack:
    data:
      - sentences: ["[play the] next (track|song)", "skip [this|the] (track|song)", "play something else"]
  PreviousTrack:
    data:
      - sentences: ["[play the] previous (track|song)", "go back a (track|song)"]
  RestartTrack:
    data:
      - sentences: ["play (this one|this song|it|that) again", "(restart|replay) (this|the) song"]
  RepeatTrack:
    data:
      - sentences: ["(repeat|loop) this (song|track)", "keep repeating (it|this song)"]
  StopRepeating:
    data:
      - sentences: ["stop repeating [this song]", "repeat off"]
  StopMusic:
    data:
      - sentences: ["stop <music>", "stop playing", "turn (off the music|the music off|it off|that off)"]
      - sentences: ["stop the music in {duration:after}"]
  StopAfterTrack:
    data:
      - sentences: ["stop [the music] after this (song|track)"]
  KeepPlaying:
    data:
      - sentences: ["cancel the sleep timer"]
  Quiet:
    data:
      - sentences: ["be quiet for {duration:lasting}"]
  PauseMusic:
    data:
      - sentences: ["pause <music>", "pause [it]"]
      - sentences: ["pause the music for {duration:lasting}"]
  ResumeMusic:
    data:
      - sentences: ["(resume|unpause|continue) <music>", "unpause [it]", "play (the|some) music [again]", "turn the music back on"]
  Mute:
    data:
      - sentences: ["mute [it|that|the music|the sound]"]
  Unmute:
    data:
      - sentences: ["unmute [it|the music|the sound]"]
  MusicUp:
    data:
      - sentences: ["turn (it|that|the music|the volume) up [a bit|a little]", "turn up the (music|volume)", "volume up", "[a bit] louder"]
      - sentences: ["turn it all the way up", "(full|maximum) volume"]
        slots: {by: all}
  MusicDown:
    data:
      - sentences: ["turn (it|that|the music|the volume) down [a bit|a little]", "turn down the (music|volume)", "volume down", "[a bit] quieter"]
      - sentences: ["turn it all the way down", "minimum volume"]
        slots: {by: all}
  SetVolume:
    data:
      - sentences: ["set the volume to {count:level}", "[set] volume [to] {count:level}"]
      - sentences: ["set the volume to {music_share:level}", "[set] volume [to] {music_share:level}", "{music_share:level} volume"]
  NowPlaying:
    data:
      - sentences: ["<whats> playing [now]", "what (song|track|music|album) is this", "<whats> this (song|track)", "who sings this"]
  FileTrack:
    data:
      - sentences: ["this (one|song|track) is {mood}", "this one's {mood}", "file this [one] under {mood}"]
  LikeTrack:
    data:
      - sentences: ["i love this (one|song)", "add this to (our|my) (favourites|favorites)"]
  UnlikeTrack:
    data:
      - sentences: ["take this off (our|my) (favourites|favorites)"]
  PlayFavourites:
    data:
      - sentences: ["play (our|my) (favourites|favorites)"]
  BanTrack:
    data:
      - sentences: ["never play this [song] again"]
  UnbanTrack:
    data:
      - sentences: ["allow that song again", "unban that song"]
