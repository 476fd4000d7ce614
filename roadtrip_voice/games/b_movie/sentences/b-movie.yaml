language: en
stakes:
  none: [ReadList, ShortList, StillToUse, ReadIdea, RecallFilm]
  high: [TheEnd, SkipMe, DoTheRest]
expansion_rules:
  b_movie: "([a|the|a new|another|our|a game of] b movie [game])"
intents:
  MoviePrompt:
    data:
      - sentences:
          - "(give me|give us|read me|read us|i need|we need|can (i|we) have) (a|another) (movie|film|b movie) (prompt|idea)"
          - "movie prompt"
          - "<give> (a|another) prompt"
  Start:
    data:
      - sentences: ["<begin> <b_movie> [(with|for) (one|1) lap]"]
        slots: {game: b-movie}
      - sentences: ["<begin> <b_movie> (with|for) {points:laps} laps", "<begin> <b_movie> {points:laps} laps"]
        slots: {game: b-movie}
  Resume:
    data:
      - sentences: ["<back_to> [the|our] b movie"]
        slots: {game: b-movie}
  OwnThrows:
    data:
      - sentences: ["(we|we'll|we will|let us|let's|we want to) throw our own [numbers]"]
  RefereeThrows:
    data:
      - sentences: ["[you] throw [the numbers] for us"]
  ReadList:
    data:
      - sentences: ["<read> the (list|ideas|assets) [again|back]", "<whats> (left|on the list)"]
        requires_context: {game: b-movie}
  ShortList:
    data:
      - sentences: ["[<read>|<give>] [the|a] short list", "(just|list) the seven", "what are the seven"]
        requires_context: {game: b-movie}
  StillToUse:
    data:
      - sentences: ["what (have i missed|haven't i used) [yet]", "<whats> (still|left) to use"]
        requires_context: {game: b-movie}
  DoTheRest:
    data:
      - sentences: ["[you] (do|fill in|pick) the rest"]
        requires_context: {game: b-movie}
  TheEnd:
    data:
      - sentences: ["the end"]
        requires_context: {game: b-movie}
  NextRound:
    data:
      - sentences: ["next (round|producer|movie)", "(start|begin|on to) the next round", "[it's] my (turn|go)"]
        requires_context: {game: b-movie}
  SkipMe:
    data:
      - sentences: ["skip (me|my turn|my go)"]
        requires_context: {game: b-movie}
  ReadIdea:
    data:
      - sentences: ["what (was|is) the {asset} again", "what was the {asset}"]
  ChangeIdea:
    data:
      - sentences: ["change (the|my) {asset} to {words:idea}", "change (the|my) {asset}", "change my idea [to {words:idea}]"]
        requires_context: {game: b-movie}
  SwapIdea:
    data:
      - sentences: ["make my {words:change}"]
        requires_context: {game: b-movie}
  Redraw:
    data:
      - sentences: ["draw (the {asset}|them all) again", "(draw|<give>) a (different|new) {asset}", "another {asset}"]
  RecallFilm:
    data:
      - sentences: ["(what was|<tell> about) the (film|movie) (with|about) {words:idea}", "what was our last (film|movie)"]
