"""Reading a claim under the house rules."""
