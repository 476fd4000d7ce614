words:
  house rule: "A house rule is a rule that you make up yourselves, like a point for every cow."
  (rulebook|rule book): "The rulebook is my list of all your house rules."
  (propose|proposes|proposal): "To propose a rule is to suggest it, and see if everyone agrees."
  (objection|objections|object): "To object is to say you don't want the new rule, and then everyone votes."
  (vote|majority): "In a vote everyone says yes or no, and it takes more than half to win."
  (adopt|adopted): "Adopted means the rule is agreed, and counts from now on."
  (repeal|repealed): "To repeal a rule is to get rid of it."
  (withdraw|withdrawn): "Withdrawn means whoever suggested the rule has taken it back."
