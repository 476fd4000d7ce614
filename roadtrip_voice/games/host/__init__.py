"""What the Referee does around every game: starting it, helping, chatting and undoing."""
