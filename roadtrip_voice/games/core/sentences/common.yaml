# Shared by every file here. Lists that follow the car are filled in by language/vocabulary.py.
# The first template of a block, with its first choices and no options, is the example that help reads out.
# A file's `stakes` say how sure a loose wording must be: `none` for a mere reply, `high` for what is galling to get wrong.
language: en
expansion_rules:
  before: "[please|(can|could|would|will) you [please]]"
  after: "[please|thanks|thank you]"
  whats: "(what's|what is)"
  whos: "(who's|who is)"
  im: "(i'm|i am)"
  were: "(we're|we are)"
  lets: "(let's|can we|shall we|we want to)"
  begin: "(start|begin|play|<lets> (play|start))"
  back_to: "([go |let's go |switch ]back to|resume|continue|return to|switch to|carry on with)"
  tell: "(tell (us|me))"
  give: "(give (us|me))"
  read: "(read [out|me|us|back])"
lists:
  words:
    wildcard: true
