"""Where there is speech, and whether it is a call to the Referee."""
