language: en
intents:
  Sting:
    data:
      - sentences: ["[<give> a|play a] (drum roll|drumroll)"]
        slots: {sting: drum roll}
      - sentences: ["[<give> a|play a] fanfare"]
        slots: {sting: fanfare}
      - sentences: ["[<give> a|play a|play the] sad trombone"]
        slots: {sting: sad trombone}
      - sentences: ["[<give> a] round of applause", "[play some] applause"]
        slots: {sting: applause}
      - sentences: ["dun dun dun", "[play a] dramatic sting"]
        slots: {sting: dun dun dun}
      - sentences: ["<give> some thunder", "thunder [sound]"]
        slots: {sting: thunder}
      - sentences: ["(<give>|play) an explosion", "explosion [sound]"]
        slots: {sting: explosion}
      - sentences: ["[<give> a] (rimshot|rim shot)"]
        slots: {sting: rimshot}
      - sentences: ["[cue the] crickets"]
        slots: {sting: crickets}
      - sentences: ["(sound|bang) the gong"]
        slots: {sting: gong}
      - sentences: ["(sound|hit) the buzzer"]
        slots: {sting: buzzer}
      - sentences: ["[<give> a] magic sound"]
        slots: {sting: magic}
