"""Moving to inflection.py."""

from roadtrip_voice.text.inflection import (
    base_of_gerund,
    base_of_present,
    gerund,
    is_gerund,
    is_past,
    past_of_gerund,
    stem,
)

__all__ = ["base_of_gerund", "base_of_present", "gerund", "is_gerund", "is_past", "past_of_gerund", "stem"]
