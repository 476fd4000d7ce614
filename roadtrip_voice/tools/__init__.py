"""What a family runs from a keyboard, away from the road."""
