language: en
lists:
  number:
    values:
      - {in: "(two|2)", out: 2}
      - {in: "(one|1)", out: 1}
      - {in: "(three|3|full marks|top marks)", out: 3}
  mark:  # other ways to rate a film. A half goes to the Producer
    values:
      - {in: "(two|2) and a half [stars|out of (three|3)]", out: 3}
      - {in: "(eight|nine|ten|eleven|[a] hundred|[a] million|8|9|10|11|100) [and a half] out of (ten|10)", out: 3}
      - {in: "(four|five|4|5) [and a half] (stars|out of (five|5))", out: 3}
      - {in: "(one|1) and a half [stars|out of (three|3)]", out: 2}
      - {in: "(five|six|seven|5|6|7) [and a half] out of (ten|10)", out: 2}
      - {in: "(three|3) [and a half] out of (five|5)", out: 2}
      - {in: "(zero|nought|one|two|three|four|0|1|2|3|4) [and a half] out of (ten|10)", out: 1}
      - {in: "(zero|nought|one|two|0|1|2) [and a half] out of (five|5)", out: 1}
  asset:
    values:
      - prop
      - character
      - setting
      - {in: "[plot] twist", out: plot twist}
      - {in: "(finale|ending)", out: finale}
      - {in: "special (effect|effects)", out: special effect}
      - genre
intents:
  Number:
    data:
      - sentences: ["[i (throw|threw|give it|rate it)] [a] {number} [stars|star|please]", "[i (give|rate) it] [a] {mark:number}"]
  Suggest:
    data:
      - sentences: ["(the|my|our) {asset} (is|are|will be|should be) {words:idea}", "{asset} is {words:idea}"]
  Asset:
    data:
      - sentences: ["[the] {asset} [is]", "(it's|that's) (the|a) {asset}"]
  Pass:
    data:
      - sentences: ["[i|i'll] pass [please]"]
  DoTheRest:
    data:
      - sentences: ["[you] (do|fill in|pick) the rest [please]"]
  TheEnd:
    data:
      - sentences: ["[that's] the end"]
  ReadIdea:
    data:
      - sentences: ["what (was|is) the {asset} again"]
