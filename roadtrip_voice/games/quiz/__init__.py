"""The quiz: the Referee asks each player in turn, and a right answer scores a point."""
