"""Words, numbers, inflection and sounds. Nothing here knows of the car or its games."""
