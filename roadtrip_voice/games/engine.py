"""Applies one event: routes it, lets open questions and the game catch up, and records the move."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.car import meaning, proof, roster, seating, trips, unclear
from roadtrip_voice.games.core import events, later
from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.events import Effect, Event, Heard, Moved, Say, Sting, Taken
from roadtrip_voice.games.core.question import Either, Question
from roadtrip_voice.games.core.state import REFEREE, UNDO_DEPTH, Move, State
from roadtrip_voice.games.core.step import Step, Unclear
from roadtrip_voice.games.host import dictation, record, side_questions, stand_in, talk, undo
from roadtrip_voice.games.house_rules import enforcing, rulings
from roadtrip_voice.games.music import moods, playing
from roadtrip_voice.ports import Cue

MOST_ASKINGS = 2  # a question that nobody answers comes back once
QUESTIONS_REMEMBERED = 12


def apply(state: State, event: Event, context: Context) -> tuple[State, list[Effect]]:
    if isinstance(event, events.PoweredOn | events.CutOff):
        return _noted(state, event), []
    if isinstance(event, events.Mentioned):
        conversation = state.moment.conversation.hearing(event, context.clock())
        return replace(state, moment=replace(state.moment, conversation=conversation)), []
    if event == events.Due(()):
        return replace(state, cabin=later.wound(state.cabin, context.clock())), []
    step = Step(state, context)
    try:
        _route(step, event)
    except Unclear as doubt:
        step.attempt(partial(unclear.ask_who, step, doubt))
    stand_in.announce_change(step, state.board)
    _settle(step)
    step.shorten()
    _ask_aloud(step, state.moment.last_asked)
    if step.board.appointments != state.board.appointments or isinstance(event, events.Due):
        step.cabin = later.wound(step.cabin, step.now_s)
    _record_move(step, state)
    if any(isinstance(effect, events.GameFinished) for effect in step.effects):
        record.note(step, Heard("PlayAgain"), record.last_move(step))  # which "same again" would now mean
    if step.reply:
        step.moment.last_reply = tuple(step.reply)
        step.effects.insert(0, Say(tuple(step.reply)))
    return step.state(), step.effects


def _noted(state: State, event: events.PoweredOn | events.CutOff) -> State:
    """Neither is a move, and neither draws a reply."""
    if isinstance(event, events.PoweredOn):
        return replace(
            state, cabin=replace(state.cabin, wound_s=0.0), moment=replace(state.moment, dormant=True)
        )
    is_owed = state.question is not None and not state.question.is_story
    return replace(state, moment=replace(state.moment, last_asked=None)) if is_owed else state


def _route(step: Step, event: Event) -> None:
    match event:
        case Heard():
            step.moment.dormant = False
            _hear(step, event)
        case events.Missed(nearest=Heard(is_answer=True) as answer):
            _half_hear(step, answer)
        case events.Guessed() | events.Missed():
            step.moment.dormant &= isinstance(event, events.Missed) and not event.addressed
            meaning.clarify(step, event)
        case events.Overheard():
            stand_in.overhear(step, event)
        case events.Addressed():
            step.moment.dormant = False
        case events.TimedOut():
            _time_out(step)
        case events.Stalled():
            if step.board.play and not (step.question or step.cabin.quiet or step.moment.dormant):
                step.board.play.stalled(step)
        case events.Due():
            later.keep(step, event.ids)
        case events.Started():
            trips.greet(step, event.invite)
        case events.TrackChosen() | events.TrackEnded() | events.SceneChanged() | events.TrackFiled():
            playing.happened(step, event)
        case events.MoodSuggested():
            moods.mood_suggested(step, event.mood)
        case events.PlayerAdded():
            roster.add_from_command_line(step, event)
        case events.PlayerForgotten():
            roster.forget_from_command_line(step, event)


def _hear(step: Step, heard: Heard) -> None:
    if step.cabin.quiet and heard.intent != "CarryOn":
        talk.remind_of_quiet(step, heard)
        return
    _uncover(step, heard)
    question = step.question
    if question and heard.is_answer and not step.cabin.quiet:
        if heard.intent in question.side_questions:
            side_questions.hear(step, question, heard)
            return
        if _declines(question, heard):
            heard = replace(heard, intent="Cancel", slots={})
    if question and heard.is_answer and heard.intent != "Cancel" and not step.cabin.quiet:
        if heard.intent in (*question.answers, events.DICTATION) and question.takes(step, heard):
            _answer(step, question, heard)
            return
        if not heard.addressed:
            return
        if heard.intent not in step.context.commands:
            step.say(f"I'm asking {step.name(question.player)}." if question.player else "Not from you.")
            return
    theirs = question is None or undo.may_cancel(step, heard, question) or undo.is_asked(heard, question)
    if heard.addressed or theirs:  # and not somebody else's "never mind"
        step.effects.append(Taken())
        meaning.carry_out(step, replace(heard, is_answer=False))


def _uncover(step: Step, heard: Heard) -> None:
    """A guess gives way to an answer to the question beneath it."""
    both = step.state().awaited
    if not (isinstance(both, Either) and heard.is_answer):
        return
    for_the_guess = heard.intent in both.guess.listens_for and both.guess.takes(step, heard)
    if not for_the_guess and heard.intent in both.beneath.listens_for and both.beneath.takes(step, heard):
        meaning.drop_guesses(step)
        step.moment.last_asked = deepcopy(both.beneath)


def _declines(question: Question, heard: Heard) -> bool:
    if heard.intent == events.DICTATION:
        return "Cancel" in question.answers and dictation.declines(heard.slots["text"])
    return heard.intent == "No" and question.no_cancels


def _answer(step: Step, question: Question, heard: Heard) -> None:
    if heard.intent == events.DICTATION and dictation.is_noise(heard.slots["text"], question.asks_for):
        dictation.ask_once_more(step, question)
        return
    step.effects.append(Taken())
    if not proof.suffices(step, question, heard):
        proof.ask_for_more(step, question, heard)
        return
    seating.wake_speaker(step, heard.speaker)
    if heard.speaker is None and not question.needs_voice:
        heard = replace(heard, speaker=question.player)
    if not question.is_guess:
        step.moment.asked = ()
    if not _conclude(step, lambda closed: closed.answered(step, heard)):
        step.wait_for(question)
        record.note(step, heard, record.last_move(step))


def _half_hear(step: Step, heard: Heard) -> None:
    question = step.question
    if question and question.takes(step, heard):
        step.wait_for(question)
        step.attempt(partial(question.half_heard, step, heard))


def _time_out(step: Step) -> None:
    question = step.question
    if question is None:
        stand_in.lull(step)
        return
    for_driver = question.player is not None and question.player == step.seats.driver
    if question.is_story:
        if not for_driver:
            step.effects.append(Sting(Cue.TICK))
    elif question.reminds and not (for_driver or step.moment.reminded):
        step.moment.reminded = True
        question.remind(step)
        step.wait_for(question)
    else:
        _conclude(step, lambda closed: closed.silence(step))


def _conclude(step: Step, outcome: Callable[[Question], None]) -> bool:
    """Closes the open question and plays out its outcome as part of the move that asked it."""

    def conclude() -> None:
        question = step.question
        assert question is not None
        step.close_question()
        step.move, step.maker, step.intent = question.move, question.starter, question.asks_for
        outcome(question)

    return step.attempt(conclude)


def _settle(step: Step) -> None:
    """Questions go first, so that a GM who falls asleep yields a seizure before the story passes on."""
    watch = enforcing.Watch(step)
    while True:
        watch.run()
        rulings.end_if_won(step)
        question = step.question
        if question and question.moot(step):
            step.close_question()
        elif question and question.player == REFEREE:
            step.close_question()
            step.attempt(partial(stand_in.answer, step, question))
        elif question and question.lapsed(step):
            step.close_question()
            step.attempt(partial(question.lapse, step))
        elif step.board.play:
            step.board.play.settle(step)
            if step.question is question:
                return
        else:
            return


def _ask_aloud(step: Step, asked_before: Question | None) -> None:
    question = step.question
    if question is None or step.cabin.quiet or step.moment.dormant:
        step.ask_again()
    elif question != step.moment.last_asked:
        if step.moment.asked.count(question) < MOST_ASKINGS:
            _prompt(step, question, asked_before)
        step.moment.last_asked = deepcopy(question)
        step.moment.reminded = step.moment.asked_again = step.moment.asked_for_proof = False
        step.wait_for(question)


def _prompt(step: Step, question: Question, asked_before: Question | None) -> None:
    """A question that is put again after a reply shares that reply's words. A new one has its own."""
    said, again = len(step.reply), question == asked_before
    question.prompt(step)
    step.shorten(0 if again else said)
    step.moment.asked = (*step.moment.asked, deepcopy(question))[-QUESTIONS_REMEMBERED:]


def _record_move(step: Step, old: State) -> None:
    profiles = step.changed_profiles()
    if step.board == step.before and not profiles:
        drawn = step.board.drawn.items() - step.before.drawn.items()
        step.cabin.read_out |= dict(drawn)
        if replace(step.cabin, last_id=old.cabin.last_id) == old.cabin and step.people == old.people:
            step.cabin.last_id = old.cabin.last_id  # so that a mere query leaves nothing to save
        return
    undone = any(isinstance(effect, events.Undone) for effect in step.effects) and not step.mending
    if undone or any(isinstance(effect, events.Erase) for effect in step.effects):
        return  # what follows from an undo is no new move, or the next undo could never get past it
    if not (step.history and step.history[-1].origin == step.move):
        music = old.cabin.music if step.joint and old.cabin.music != step.cabin.music else None
        move = Move(step.new_id(), step.move, step.maker, step.intent, step.before, music, profiles)
        step.history = (*step.history, move)[-UNDO_DEPTH:]
    elif profiles:
        *earlier, move = step.history
        step.history = (*earlier, replace(move, profiles=profiles | move.profiles))
    step.effects.append(Moved())
