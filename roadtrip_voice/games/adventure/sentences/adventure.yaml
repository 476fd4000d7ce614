language: en
often_said: [Award, Deduct, BadForm, PassStory, Seize, Appeal, Twist]
stakes:
  high: [Start, Deduct, BadForm, Seize]
expansion_rules:
  adventure: "([an|the|a new|another|our] adventure [game])"
  a_point: "([a|one|1|another] point)"
defaults:
  Award: {points: 1}
  Deduct: {points: 1}
intents:
  Start:
    data:
      - sentences: ["start an adventure", "<begin> <adventure>", "new adventure", "let's (have|go on) an adventure"]
        slots: {game: adventure}
  Resume:
    data:
      - sentences: ["<back_to> (the|our) adventure", "back to adventure"]
        slots: {game: adventure}
  Award:
    data:
      - sentences:
          - "[give|award|add|that's] <a_point> (to|for) {player}"
          - "[i|let's] (give|award) {player} (a|one|1|another) point"
          - "{name:player} (gets|earns|deserves) (a|one|1|another) point"
      - sentences:
          - "[give|award|add|that's] {points} points (to|for) {player}"
          - "[i|let's] (give|award) {player} {points} points"
          - "{name:player} (gets|earns|deserves) {points} points"
  Deduct:
    data:
      - sentences:
          - "take (a|one|1) point (from|away from|off) {player}"
          - "(take away|remove|deduct|subtract) (a|one|1) point from {player}"
          - "{name:player} loses (a|one|1) point"
      - sentences:
          - "take {points} points (from|away from|off) {player}"
          - "(take away|remove|deduct|subtract) {points} points from {player}"
          - "{name:player} loses {points} points"
  Mend:
    data:
      - sentences:
          - "[no|sorry] i meant {player}"
          - "[no|sorry] i meant {points} points [(to|for) {player}]"
          - "[no|sorry] i meant {mood}"
  BadForm:
    data:
      - sentences: ["[that's|i call] bad form [on|for|to] {player}"]
  Appeal:
    data:
      - sentences: ["that [call] was bad form", "that's bad form", "i appeal [that|the call]"]
  Seize:
    data:
      - sentences: ["i seize control [of the story]", "[i'll|i want to|i'd like to|can i] seize control", "<im> seizing control", "i take control"]
  Counter:
    data:
      - sentences: ["counter", "i counter [that]"]
  PassStory:
    data:
      - sentences: ["[i] pass the story [on|along]", "pass (on the story|my turn)"]
      - sentences: ["[i] (pass|give|hand) the story [on|over] to {player}", "make {player} the (gm|die rector)"]
  Twist:
    data:
      - sentences: ["(<give>|we need|i need|can we have) (a|another) [plot] twist"]
  CarAction:
    data:
      - sentences: ["what (does|will) the car do [now|next]", "<whats> the car doing"]
