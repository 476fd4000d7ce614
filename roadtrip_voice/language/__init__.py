"""What can be said to the Referee: the sentence templates, and the parser that turns text into intents."""
