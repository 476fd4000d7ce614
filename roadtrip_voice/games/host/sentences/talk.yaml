language: en
often_said: [Score, Undo]
stakes:
  none: [Score, Turn, WhoAmI, WhoIsPlaying, Repeat, Help, HowToPlay, WhoScored, CarryOn, SoundCheck]
  high: [Undo, Quiet, EndGame]
intents:
  Score:
    data:
      - sentences:
          - "<whats> the [current] score [now]"
          - "<tell> what the score is"
          - "what are the scores"
          - "(<tell>|<give>|<read>) the (score|scores)"
          - "<whos> (winning|in the lead)"
          - "score (check|please)"
      - sentences:
          - "how many points does {name:player} have"
          - "how many points has {name:player} got"
          - "<whats> {owner:player} score"
      - sentences: ["how many points (do i have|have i got)"]
        slots: {player: me}
  Turn:
    data:
      - sentences:
          - "whose (turn|go) is it [now]"
          - "who's turn is it"
          - "<whos> next"
          - "<whos> (the (gm|game master|producer|die rector|director)|telling the story)"
          - "is it my turn"
  WhoAmI:
    data:
      - sentences: ["who am i", "<whats> my (name|role)", "do you know who i am", "<tell> who i am"]
  WhoIsPlaying:
    data:
      - sentences:
          - "<whos> (playing|in the car|aboard|here|driving)"
          - "who are the players"
          - "who has shotgun"
  Repeat:
    data:
      - sentences: ["say (that|it) again", "say again", "repeat (that|the question)", "what did you say", "come again"]
  Help:
    data:
      - sentences: ["help [me|us]", "what can (i|we) (say|do)", "what can you do", "(i|we) need help", "what now"]
  HowToPlay:
    data:
      - sentences:
          - "how do (we|you|i) play [this|this game]"
          - "(explain|teach (us|me)) (the game|how to play|the rules)"
          - "what are the rules"
          - "how to play"
          - "how does (this|the) game work"
      - sentences: ["how do (we|you|i) play the adventure"]
        slots: {game: adventure}
      - sentences: ["how do (we|you|i) play b movie"]
        slots: {game: b-movie}
      - sentences: ["how do (we|you|i) play strange bedfellows"]
        slots: {game: bedfellows}
  Undo:
    data:
      - sentences: ["undo (that|it|(the|my) last move)", "undo", "take that back"]
  WhoScored:
    data:
      - sentences:
          - "who (gave|awarded|took) (that|the last|the) point"
          - "who gave those points"
          - "who changed the score"
      - sentences: ["who gave {player} (those|her|his|my) points"]
  Quiet:
    data:
      - sentences: ["quiet", "be quiet", "go to sleep", "stop talking", "shut up", "silence"]
  Stop:
    data:
      - sentences: ["stop [it|that]"]
  CarryOn:
    data:
      - sentences: ["carry on", "wake up", "let's carry on"]
  SpeakSofter:
    data:
      - sentences: ["(speak|talk) [a bit|a little] (softer|quieter|softly|more (softly|quietly))", "lower your voice"]
  SpeakLouder:
    data:
      - sentences: ["(speak|talk) [a bit|a little] (louder|more loudly)", "speak up"]
  EndGame:
    data:
      - sentences:
          - "[<lets>] (end|finish) (the|this) (game|adventure)"
          - "stop the game"
          - "game over"
          - "end game"
  Cancel:
    data:
      - sentences: ["cancel [that]", "never mind"]
  SoundCheck:
    data:
      - sentences: ["sound check", "(do|run) a sound check", "can you hear me"]
