"""The built-in moods, the words that mean them, and how a file or a tag names a mood."""

import re

from roadtrip_voice.text.words import plain

_SYNONYMS = {
    "adventure": ("adventurous", "exploring", "travelling", "questing"),
    "chase": ("fast", "exciting", "racing", "action", "car chase"),
    "battle": ("fight", "fighting", "combat", "war"),
    "epic": ("heroic", "dramatic", "grand", "majestic"),
    "spooky": ("scary", "creepy", "eerie", "haunted", "haunting", "horror", "frightening"),
    "mysterious": ("mystery", "strange", "magical", "suspenseful", "suspense", "sneaky"),
    "sad": ("gloomy", "tragic", "melancholy", "sorrowful"),
    "romantic": ("romance", "love", "mushy"),
    "peaceful": ("calm", "relaxing", "gentle", "soothing"),
    "silly": ("funny", "goofy", "wacky", "comedy"),
    "victory": ("victorious", "triumphant", "winning", "celebration"),
}
BUILT_IN = tuple(_SYNONYMS)
USUAL = "adventure"  # when nothing says what to play
MEANINGS = {word: mood for mood, words in _SYNONYMS.items() for word in (mood, *words)}

# Words that can cue a mood without meaning it: the rest of Strange Bedfellows' underground table, and a few
# everyday ones. A folder named "Old" is no mystery, so a user's mood of the same name takes the word over.
LOOSE_MEANINGS = {
    "wet": "mysterious",
    "steamy": "mysterious",
    "brooding": "spooky",
    "old": "epic",
    "happy": "silly",
    "fun": "silly",
    "dark": "spooky",
    "tense": "mysterious",
    "quiet": "peaceful",
    "sleepy": "peaceful",
    "chill": "peaceful",
    **dict.fromkeys(("ghost", "ghostly", "halloween", "sinister", "spookier", "scarier"), "spooky"),
    **dict.fromkeys(("daft", "upbeat", "cheerful", "jolly", "bouncy", "cartoon"), "silly"),
    **dict.fromkeys(("hero", "cinematic"), "epic"),
    **dict.fromkeys(("speedy", "energetic"), "chase"),
    **dict.fromkeys(("tearjerker", "miserable", "weepy"), "sad"),
    **dict.fromkeys(("soppy", "lovey"), "romantic"),
    **dict.fromkeys(("mellow", "relaxed", "lullaby", "calming"), "peaceful"),
    **dict.fromkeys(("mystical", "magic"), "mysterious"),
    **dict.fromkeys(("triumph", "celebratory"), "victory"),
}

# Every mood is in the recogniser's grammar, so their number is bounded.
OWN_MOODS_LIMIT = 100
_NAME_LIMIT_WORDS = 4
_NAME_LIMIT_LETTERS = 40
_NUMBERING = re.compile(r"^\d{1,2}\s*[-_.)]+\s*(?=\D)|^0\d\s+")
_PADDING = {"my", "the", "music", "songs", "tracks", "tunes", "playlist", "mood", "moods"}
_NOT_MOODS = {"other", "unknown", "unknown artist", "misc", "downloads", "new folder", "audio", "mp3", "none"}


def named(label: str) -> str | None:
    """The mood that a folder, playlist or tag names ("02 - Scary Music" is spooky), if it can be said."""
    words = plain(_NUMBERING.sub("", label).replace("&", " and ")).split()
    while words and words[0] in _PADDING:
        words.pop(0)
    while words and words[-1] in _PADDING:
        words.pop()
    name = " ".join(words)
    speakable = name.isascii() and re.search("[a-z]", name)
    if not speakable or len(words) > _NAME_LIMIT_WORDS or len(name) > _NAME_LIMIT_LETTERS:
        return None
    return None if name in _NOT_MOODS else MEANINGS.get(name, name)


def in_tag(tag: str) -> list[str]:
    """A tag may hold several: "Sad; Romantic"."""
    return [mood for part in re.split(r"[;,/|]", tag) if (mood := named(part))]
