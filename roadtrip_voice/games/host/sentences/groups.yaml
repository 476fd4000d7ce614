# Words for players that may stand wherever a name can. A `group` is in the recogniser's grammar too.
# Those `described` are too many for that, and are found only in a transcript or a typed line.
language: en
expansion_rules:
  how_many: "(two|three|four|five)"
  those: "((the|those|you|all) <how_many>|the (ones|people|pair|kids|lot)|(those|you) [lot|guys|kids]|both|everybody|everyone)"
  each_of: "(both|all|each) [of] (the|my|our|you)"
  whoever: "(whoever('s| is| has)|the (one|person) [who's|who is])"
lists:
  group:
    values:
      - in: "(everyone|everybody|all of us|us all|all round|all around|the whole car|the whole party)"
        out: everyone
      - in: "(everyone else|everybody else|the others|the rest of us)"
        out: everyone else
      - in: "(the kids|the children|both kids|all the kids|both the kids|the little ones)"
        out: the kids
      - in: "(the grown ups|the adults|the parents)"
        out: the grown-ups
      - in: "(the passengers|the back seat|everyone in the back)"
        out: the back seat
      - in: "(the front seats|everyone in the front)"
        out: the front seats
  described:
    values:
      - in: "((all|each|every one|the lot|the whole lot|all <how_many>|the <how_many>) of (us|you)|all of y'all)"
        out: everyone
      - in: "((we|you) (all|each)|y'all|you lot|the whole lot of them|every one of them|one and all|across the board)"
        out: everyone
      - in: "(the (whole|entire) (car|party|family|gang|group|table|team|crew)|(everyone|everybody) (here|in the car))"
        out: everyone
      - in: "((all|both|<each_of>) players|(each|every [single]) (player|person))"
        out: everyone
      - in: "(the rest of (you|them)|the other <how_many>|all the others)"
        out: everyone else
      - in: "((both|all|my|our|you|<each_of>|(the|all|my|our|those) <how_many>) (kids|children|kiddos|little ones)|(each|every) (kid|child))"
        out: the kids
      - in: "(the|my|our) (kiddos|kiddies|youngsters|young ones|grandchildren|grandkids)"
        out: the kids
      - in: "((both|all|us|<each_of>|the two) (grown ups|grownups|adults|parents)|the grownups)"
        out: the grown-ups
      - in: "(<those> in [the] (back [seat|row]|backseat)|(both|all|<each_of>) passengers|(each|every) passenger)"
        out: the back seat
      - in: "the [whole] (back row|backseat|back seats)"
        out: the back seat
      - in: "(<those> (in [the]|up) front|us (two|both) (in [the]|up) front|the front row)"
        out: the front seats
      - in: "<whoever> (driving|(at|behind) the wheel)"
        out: the driver
      - in: "<whoever> (riding shotgun|in the passenger seat)"
        out: the shotgun
intents: {}
