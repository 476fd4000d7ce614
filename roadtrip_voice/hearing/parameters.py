"""The timings and levels of detecting and listening, in one record for each stage."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from roadtrip_voice.ports import Clarity


@dataclass(frozen=True)
class Detection:
    """Where speech starts and stops."""

    speech_starts: float = 0.4  # Silero's probability
    speech_goes_on: float = 0.3
    # Left to itself in steady noise, Silero's cell state drifts until it misses half of all single words.
    forgets_after_s: float = 0.12
    memory: float = 0.93  # the share of that state that each frame of a silence keeps
    rise_db: float = 7.0  # after a dip, which marks an onset within talk
    onset_spacing_s: float = 0.3
    louder_db: float = 4.0  # than all recent talk, which marks an onset however soon
    breath_s: float = 0.16  # a silence this long is worth decoding at
    real_pause_s: float = 0.25
    longest_pause_s: float = 0.3  # a recogniser is given, since it takes a longer one for the end
    kept_pause_s: float = 0.15  # of a longer one


@dataclass(frozen=True)
class Spotting:
    """Finding the wake word."""

    shortest_s: float = 0.25
    lead_in_s: float = 0.12
    brisk_s: float = 0.25  # it takes this long, and `letter_s` for each letter
    letter_s: float = 0.045
    slower_s: float = 0.45
    sentence_s: tuple[float, float] = (1.0, 3.5)  # the shortest and longest that is looked at again whole
    comma_s: float = 0.9  # the longest pause within one, as after the wake word
    drowned: float = 1.9  # speech and noise together, over the noise alone: speech about 4 dB above it


@dataclass(frozen=True)
class LateSpotting:
    """Finding a wake word that does not begin its sentence."""

    sentence_pause_s: float = 0.6  # the least before a new sentence
    thought_s: float = 1.3  # the longest pause across which two may be one
    wait_s: float = 0.5  # of silence, before a sentence is looked at
    shortest_s: float = 0.8
    longest_s: float = 4.5  # of a sentence that is transcribed in case it has the wake word
    one_word_s: float = 1.1
    opening_s: float = 1.5  # within which it begins, after "okay, so"
    step_s: float = 0.12  # of the search through that opening


@dataclass(frozen=True)
class Endpointing:
    """Finding the end of a command. Each wait is of silence."""

    first_try_s: float = 0.03  # after a sure wake word
    more_tries_s: float = 0.19
    chime_s: Mapping[Clarity, float] = field(
        default_factory=lambda: {
            Clarity.PLAIN: 0.0,
            Clarity.CLEAR: 0.3,
            Clarity.LIKELY: 0.3,
            Clarity.OPEN: 0.55,
        }
    )
    wait_s: Mapping[Clarity, float] = field(
        default_factory=lambda: {
            Clarity.PLAIN: 0.32,  # for ", no, Anika" or "and Oliver"
            Clarity.CLEAR: 0.5,
            Clarity.LIKELY: 1.35,  # the doubt may be because half of it is still to come
            Clarity.FREE_WORDS: 0.9,
            Clarity.OPEN: 1.4,
            Clarity.UNCLEAR: 1.4,
            Clarity.UNFINISHED: 1.7,
        }
    )
    lone_wake_word_s: float = 0.55
    sequel_s: float = 0.9  # of what follows a clear command, to tell whether it belongs
    unbroken_s: float = 2.6  # under other talk, a sentence this long may have ended unnoticed
    quieter_db: float = 12.0  # than the command, which is someone else's talk
    longest_s: float = 14.0
    longest_doubted_s: float = 5.0  # after a doubtful wake word
    enough_doubted_s: float = 1.5  # if this much has no wake word in it, no more will
    most_tries: int = 12
    most_doubted_tries: int = 2


@dataclass(frozen=True)
class Overtalk:
    """Telling a caller from talk that goes on underneath, by level."""

    background_s: float = 3.5  # before the call, in which that talk is measured
    least_background_s: float = 0.5
    opening_s: float = 1.3  # of the call, which gives the caller's level
    least_lead_db: float = 5.0
    above_background_db: float = 2.0  # is the caller's, unless it is over `range_db` below them
    range_db: float = 12.0
    quieter_db: float = 4.0  # than the command, which after a gap is someone else's talk
    gap_s: float = 0.35
    fade_s: float = 0.15  # a last syllable sinks below the talk
    soft_words_s: tuple[float, ...] = (0.3, 0.7)  # and so may whole words, which further tries take in
    confirming_s: float = 0.4  # more, since a try that stops in mid-word may guess the rest


@dataclass(frozen=True)
class Separating:
    """Telling a caller from other talk by direction. Amounts are a frame's surprise, in nats."""

    new_direction: float = 3.3
    newer: float = 1.6  # times the most that the last moments had
    memory_s: float = 1.0  # of the directions that talk has come from
    settled_s: float = 0.2  # before anyone else can be said to join in
    before_s: float = 1.5  # of the talk before a call, from which the rival is learnt
    least_contrast: float = 0.55  # for each microphone, over a first word, or two talkers are taken for one
    least_late_contrast: float = 1.4  # where the earlier is the caller, of whom little has been heard
    least_presence: float = 3.0  # at which the caller is still speaking
    least_share: float = 0.15  # of what their first word had, likewise
    most_presence: float = 2.5  # times that least, is all that one frame counts for
    gap_s: float = 0.3  # after which the caller must be heard for longer


@dataclass(frozen=True)
class Answering:
    """Hearing what needs no wake word."""

    pause_s: float = 0.3  # the least silence on each side of a whole utterance
    loose_pause_s: float = 0.55  # after an answer in the speaker's own words
    doubtful_pause_s: float = 0.8  # after what may be the first word of some talk
    shortest_s: float = 0.15
    longest_s: float = 5.0
    spot_s: tuple[float, float] = (
        0.5,
        1.8,
    )  # when to look for the opening of free words: at a breath, and at last
    eager_s: float = 0.4  # how long before it was asked for a dictation may begin


@dataclass(frozen=True)
class Guiding:
    """The transcript that leans towards the way players talk. Scores are log-probabilities."""

    weight: float = 3.0  # against each token of a word that is never said
    token_credit: float = 0.6  # without which it would drop words
    beam: int = 3
    choices: int = 12  # of the next token
    width: float = 6.0
    catch_up: float = 1.0  # how far behind a finished transcript another may be, and go on


@dataclass(frozen=True)
class Scoring:
    """How Moonshine's evidence is gathered. A gap is in log-probability, behind the free transcript."""

    # How far noise is turned down, and how much the sound is stretched. Each pass makes different mistakes.
    passes: tuple[tuple[float, float], ...] = ((0.25, 1.0), (0.7, 1.056), (0.45, 0.96))
    sure_gap: float = 2.5
    wake_gap: float = 12.0
    loose_wake_gap: float = 7.0  # for a sentence outside the grammar, which has less to vouch for it
    lone_wake_gap: float = 4.5
    wildcard_gap: float = 3.5
    hopeless_bare_gap: float = 8.0
    hopeless_confidence: float = -3.0  # with little `noisy_doubt`, later passes leave the grammar out
    noisy_doubt: float = 4.0
    least_bare_margin: float = 2.0
    least_confidence: float = 0.75
    least_trial_confidence: float = -0.75
    guiding: Guiding = field(default_factory=Guiding)


@dataclass(frozen=True)
class Parameters:
    detection: Detection = field(default_factory=Detection)
    spotting: Spotting = field(default_factory=Spotting)
    late_spotting: LateSpotting = field(default_factory=LateSpotting)
    endpointing: Endpointing = field(default_factory=Endpointing)
    overtalk: Overtalk = field(default_factory=Overtalk)
    separating: Separating = field(default_factory=Separating)
    answering: Answering = field(default_factory=Answering)
