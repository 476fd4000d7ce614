language: en
lists:
  number:
    values:
      - {in: "(two|2)", out: 2}
      - {in: "(one|1)", out: 1}
      - {in: "(three|3|full marks|top marks)", out: 3}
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
      - sentences: ["[i (throw|threw|give it|rate it)] [a] {number} [stars|star|please]"]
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
