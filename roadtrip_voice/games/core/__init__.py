"""What every game is built from: the state, events and effects, one step, and questions."""
