# What people say around the option that they pick. Model-written, in plain words, parted by commas.

# By themselves these ask for time.
hesitation: >-
  ooh, oo, ah, gosh, this is hard, this is tricky, this is easy, this is too easy, let me see, let's see,
  let me think, i'm not sure, i am not sure, not sure, i'm not certain, not certain, that's hard, that's tricky,
  that's a hard one, that's a tough one, that's a tricky one, tough one, tricky, hard one, good question,
  a second, one second, a sec, one sec, one moment, one minute, just a second, i know this one, i know this,
  i know that one, i know it, i know

frame: >-
  a, an, the, in, on, at, from, of, with, to, by, for, and, its, their, your, oh, well, so, go on,
  please, thanks, thank you, then, though, but, like, just, really, pretty, easy, that's easy, too easy,
  easy peasy, duh, it's, it is, it was, is, was, are, that's, that is, that one, they're, they are, they were, he's,
  he is, he was, she's, she is, she was, there are, there's, is it, was it, is that, are they, isn't it, wasn't it,
  innit, would it be, could it be, it'd be, that'd be, that would be, it would be, that'll be, it'll be, must be,
  it must be, it has to be, has to be, got to be, gotta be, it's got to be, it's gotta be, it could be, could be,
  it might be, might be, it should be, maybe, perhaps, probably, possibly, definitely, obviously, surely, certainly,
  clearly, totally, of course, for sure, no doubt, i think, i thought, i reckon, i guess, i suppose, i believe, i bet,
  i hope, i feel like, i'm sure, i'm pretty sure, pretty sure, i'm fairly sure, i'm certain, i'm guessing, i'm thinking,
  i know it's, i say, i'd say, i would say, i'll say, i will say, i'd like, i would like, i want, i want to say, i wanna say, i pick,
  i'll pick, i choose, i'll choose, i'll take, i'll have, i'll try, i'll guess, i'll go, i'd go, i go, i will go,
  i'm going, i am going, i'm gonna, i'm going to, i am going to, gonna, going, go, say, guess, pick, choose, try, we think,
  we'll go, we'll say, let's say, let's go, let's try, give me, put me down, how about, what about, why not,
  answer, my answer, my guess, a guess, wild guess, final answer, my final answer, that's my answer, lock in, lock it in,
  it's either, either, that must be, i'm sure it's, i'd guess, i'd pick, i'd have to, i'll have to, could, would, if i had to guess,
  if i remember, if i remember right, if i'm not mistaken, am i right, called, one, referee

# The same, but by themselves these are answers of another kind.
reply: >-
  yes, yeah, yep, okay, ok, right, alright, i don't know, don't know, i dunno, dunno, no idea, i have no idea,
  i've no idea, no clue

# Of the option that follows.
negation: >-
  not, isn't, it isn't, wasn't, it wasn't, aren't, can't be, it can't be, cannot be, it cannot be, couldn't be,
  it couldn't be, won't be, never, neither, i don't think, i doubt, no way it's, anything but, rather than, instead of,
  don't say, i didn't say

# Of the option before.
rejection: >-
  is wrong, is out, is not right, isn't right, can't be right, is not it, no way, that's wrong

# What follows takes the place of what came before.
correction: >-
  no, nope, nah, wait, hang on, hold on, actually, sorry, i mean, i meant, make that, make it, scratch that,
  or rather, on second thoughts, on second thought, i've changed my mind, i changed my mind, change that to

reason: because, cos, cause, coz, cuz, since

# About an option, which is no choice of it.
query: >-
  what, what's, what is, what was, what were, what are, what does, which, which is, which was, which one is,
  which one was, who's, who is, who was, where's, where is, did you say, repeat
