"""The rules, as a pure function: `engine.apply(state, event, context) -> (state, effects)`.

Nothing here touches audio, a clock, a file or a global random number.
"""
