language: en
stakes:
  high: [Pair, ForgetCar]
intents:
  Pair:
    data:
      - sentences:
          - "(pair|connect) (with|to) the (car|stereo|car stereo|speaker)"
          - "(start|begin) [bluetooth] pairing"
          - "(connect to|pair with) bluetooth"
  StopPairing:
    data:
      - sentences: ["(stop|cancel) [the] pairing"]
  ForgetCar:
    data:
      - sentences: ["forget (the|this) (car|stereo|car stereo)", "unpair [from] the (car|stereo)"]
