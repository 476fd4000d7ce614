# A turn in a quest. The classifier tells the approach from the player's own words, which become the `deed`.
language: en
alike: [[Act]]  # a deed is a deed, even when its approach is in doubt
expansion_rules:
  pay_token: "(use|spend) <a_token>"
  # For the wordings. Choices are drawn evenly, so the usual ones are repeated.
  doer: "(i|i|i|i|i|i|we|we|i'll|i will|i try to|i try to|we try to|i try and|i'm going to|i'm gonna|i want to|i wanna\
    |let's|can i|could we|i would|i'd|i just|i quickly|i carefully|i decide to|my plan is to|what if i|how about we\
    |i know i|my character tries to|||)"
  whom: "(him|him|her|them|it|the troll|the goat|the witch|the guard|the dragon|the pirates|the yeti|the king\
    |a ghost|the robot|the shark|the cat|the dog|the giant|the owl|a princess|the baby|the fox\
    |the octopus|a monster|the chef|the wasps|the skeleton|the mouse|a policeman|the bull|the wizard)"
  fixture: "(it|it|the door|the gate|the wall|the bridge|the tower|the box|the cake|the moon|the egg|the rope\
    |the tree|the cliff|the ship|the stairs|the window|the hedge|the bed|the river|the rocks|the book\
    |the bushes|the machine|the cage|the beanstalk|the pillow)"
  prop: "(a banana|my hat|a stick|some cheese|the key|a carrot|my torch|a bucket|some flowers|a sock|the coin\
    |a bone|my teddy|a balloon|an umbrella|some sweets|a spoon|my coat|a fish|the crown|a blanket|a pie\
    |my boots|a ball|some hay)"
intents:
  Act:
    data:
      - sentences: ["(i|we) use force"]
        slots: {approach: force}
      - sentences: ["(i|we) use stealth"]
        slots: {approach: stealth}
      - sentences: ["(i|we) use kindness"]
        slots: {approach: talk}
      - sentences: ["(i|we) use trickery"]
        slots: {approach: trick}
      - sentences: ["(i|we) use tools"]
        slots: {approach: craft}
      - sentences: ["(i|we) use speed"]
        slots: {approach: daring}
      - sentences: ["(i|we) use magic"]
        slots: {approach: magic}
      - sentences: ["(i|we) improvise"]
        slots: {approach: other}
  SpendToken:
    data:
      - sentences: ["[i|i'll] <pay_token>"]
