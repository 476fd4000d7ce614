"""The forms of English words, so that "swearing" also covers "swore", and "goose" covers "geese"."""

import re

from roadtrip_voice.text.words import plain

_PLURALS = {
    **{"goose": "geese", "mouse": "mice", "person": "people", "child": "children", "ox": "oxen"},
    **{
        "life": "lives",
        "wolf": "wolves",
        "calf": "calves",
        "leaf": "leaves",
        "cactus": "cacti",
        "volcano": "volcanoes",
    },
    **{f"{kind}man": f"{kind}men" for kind in ("", "wo", "police", "fire", "post", "snow", "fisher")},
}
_OTHER_NUMBER = _PLURALS | {many: one for one, many in _PLURALS.items()}

# Each is its base, its past, and its participle if that differs.
_IRREGULAR = """
be/was/been beat/beat/beaten begin/began/begun bite/bit/bitten blow/blew/blown break/broke/broken
bring/brought build/built buy/bought catch/caught choose/chose/chosen come/came cut/cut do/did/done
draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt
fight/fought find/found fly/flew/flown forget/forgot/forgotten get/got/gotten give/gave/given go/went/gone
have/had hear/heard hide/hid/hidden hit/hit hold/held hurt/hurt keep/kept know/knew/known leave/left
let/let lose/lost make/made put/put quit/quit read/read ride/rode/ridden ring/rang/rung run/ran say/said
see/saw/seen shake/shook/shaken shoot/shot shut/shut sing/sang/sung sit/sat sleep/slept speak/spoke/spoken
spill/spilled/spilt spit/spat stand/stood steal/stole/stolen stick/stuck swear/swore/sworn take/took/taken
tear/tore/torn tell/told think/thought throw/threw/thrown wake/woke/woken wear/wore/worn win/won
write/wrote/written slay/slew/slain deal/dealt dig/dug swim/swam/swum meet/met sting/stung sink/sank/sunk
spend/spent pay/paid strike/struck freeze/froze/frozen flee/fled swing/swung lend/lent sell/sold
"""
_FORMS = {base: past for base, *past in (each.split("/") for each in _IRREGULAR.split())}
_PRESENT = {"is": "be", "are": "be", "am": "be", "has": "have", "does": "do", "goes": "go"}
_BASES = {form: base for base, forms in _FORMS.items() for form in forms} | _PRESENT | {"were": "be"}
_DOUBLES = re.compile(r"(?:[^aeiou]*|qu|squ|forg|beg|ups|adm)[aeiou][bdgmnprt]")
_SILENT_E = re.compile(r"(?:[^aeiou]*[aeiou][^aeiouwxy]|.*(?:[cuv]|[^s]s|[^z]z|[^aeiourlw]l|[dn]g(?<!ing)))")


def gerund(base: str) -> str:
    if base.endswith("ie"):
        return base[:-2] + "ying"
    if _DOUBLES.fullmatch(base):
        return base + base[-1] + "ing"
    return (base if base == "be" else re.sub("(?<![eoy])e$", "", base)) + "ing"


_GERUNDS = {gerund(base): base for base in (*_FORMS, "lie", "tie", "die")}


def is_gerund(word: str) -> bool:
    return bool(re.fullmatch(r"(?!(?:some|any|no|every)thing).*[aeiouy].*ing", word))


def base_of_gerund(word: str) -> str:
    """A guess, for a verb that is not listed."""
    root = word.removesuffix("ing")
    if word in _GERUNDS:
        return _GERUNDS[word]
    if _DOUBLES.fullmatch(root[:-1]) and root[-1] == root[-2]:
        return root[:-1]
    return root + "e" if _SILENT_E.fullmatch(root) else root


def base_of_present(word: str) -> str:
    """Of "swear" or "swears"."""
    if word in _PRESENT:
        return _PRESENT[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=ss|sh|ch|zz)|(?<=x))es$|(?<![su])s$", "", word)


def past_of_gerund(word: str) -> str:
    base = base_of_gerund(word)
    if base in _FORMS:
        return _FORMS[base][0]
    return base + "d" if base.endswith("e") else re.sub("(?<=[^aeiou])y$", "i", word[:-3]) + "ed"


def is_past(word: str) -> bool:
    return word.endswith("ed") or (word in _BASES and word not in _PRESENT)


def stem(word: str) -> str:
    """The same for every form of a verb or a noun, and for a child's "sweared"."""
    word = word.removesuffix("'s")
    word = _OTHER_NUMBER[word] if word in _PLURALS.values() else word
    base = _BASES.get(word) or _GERUNDS.get(word) or word
    if base not in _FORMS:
        base = base[:-3] if is_gerund(base) else re.sub("(?<=..)ed$", "", base_of_present(base))
    return re.sub(r"(.)\1$", r"\1", re.sub("y$", "i", base.removesuffix("e")))


def one_or_many(thing: str) -> tuple[str, ...]:
    """A plain phrase, and its likely singular or plural."""
    start, space, last = thing.rpartition(" ")
    if last in _OTHER_NUMBER:
        return thing, start + space + _OTHER_NUMBER[last]
    if thing.endswith("ies"):
        return thing, thing[:-3] + "y", thing[:-1]
    if re.search(r"(x|ch|sh|ss|us|to)es$", thing):
        return thing, thing[:-2], thing[:-1]
    if re.search(r"(x|ch|sh|ss|us|to)$", thing):
        return thing, thing + "es"
    if re.search(r"[^aeiou]y$", thing):
        return thing, thing[:-1] + "ies"
    return thing, thing[:-1] if thing.endswith("s") else thing + "s"


def same_thing(one: str, other: str) -> bool:
    return plain(one) in one_or_many(plain(other)) or plain(other) in one_or_many(plain(one))
