# {term} and {game} come from the files in language/glossaries.
language: en
alike: [[Define, Explain]]
stakes:
  none: [WhatToPlay, Define, DescribeGame, MoreHelp, Opener, Standings, LastWinner, LastTripWinner]
  high: [Arrived]
intents:
  WhatToPlay:
    data:
      - sentences:
          - "(<im>|<were>) [so|really] bored"
          - "what [games|game|else] (can|shall) (we|i) play"
          - "(let's|can we) play (a|another) game"
          - "what games are there"
  Define:
    data:
      - sentences:
          - "(<whats> [a|an]|what are|what do you mean by) {term}"
          - "what does [a|the] {term} (mean|do)"
      - sentences: ["what does that [word] mean"]
  DescribeGame:
    data:
      - sentences: ["<whats> [the|a] {game}"]
  Resume:
    data:
      - sentences: ["<back_to> the (other|last) game"]
  MoreHelp:
    data:
      - sentences: ["more help", "<tell> more", "what else [can (i|we) (say|do)|can you do]"]
  Opener:
    data:
      - sentences:
          - "(<give>|i need) (an|another) opener"
          - "<im> stuck"
          - "how (do|should) i (start|begin) [the story]"
          - "<give> an idea"
  Standings:
    data:
      - sentences: ["<whos> winning (the trip|overall)", "(what are|<give>) the standings", "who won (the|this) trip"]
  LastWinner:
    data:
      - sentences: ["who won [last time|the last game]", "who won [the] {game} [last time]"]
  LastTripWinner:
    data:
      - sentences: ["who won [the] last trip"]
  Arrived:
    data:
      - sentences: ["(we've|we have) arrived", "<were> (here|home)", "(end|finish) the trip"]
