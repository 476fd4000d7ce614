"""Every rule in full, in family-safe words. Each begins with its heading."""

EXPLANATIONS = {
    "0": (
        "Making rules. When you need a rule, anyone may suggest or adjust one. There is a vote only if "
        "someone objects. With a majority it is recorded, and followed from then on."
    ),
    "1": (
        "Pacts. To cast a spell, act out a deal with a plant, animal, spirit, ghost or demon, but never a "
        "living human. For a spell you cast often, make a standing contract. Wild things can even deal "
        "with a house, if someone was born or died in it. Break your word and you suffer a curse, which "
        "only someone else can lift."
    ),
    "2": (
        "Wealth. Your wealth is a die, from a d four up to a d twelve, and it starts as a d six. A big "
        "purchase rolls it, and a one or a two drops you a band. Below a d four, you're broke."
    ),
    "3": (
        "Lies. When you lie, the stranger rolls a die against your reputation: usually a d eight, but "
        "from a d four for the gullible to a d twelve for the suspicious. Higher once, and they're "
        "sceptical. Higher twice, and they don't believe you. A new stranger starts afresh."
    ),
    "3.5": (
        "Reputation. It runs from one to twelve, and starts at four. The higher it is, the more lies you "
        "get away with."
    ),
    "5": (
        "Underground. Whenever you go below ground, a die sets the mood: wet, creepy, steamy, brooding, "
        "old or haunting. The Shotgun can ask for music by that word."
    ),
    "6": (
        "Rumours. Some matter and some don't. Each has even odds of being true or only partly true, and I "
        "keep that secret until you ask."
    ),
    "7": (
        "Travel. By day you play out scenes, and by night you have random encounters. The first table "
        "used the real weather in Tarrytown, New York. We use what's outside the window."
    ),
    "8": ("Time. It's loose. Things take as long as the story needs."),
    "9": (
        "Tokens. When you meet a character, you may decide that you don't know them, and take a token. "
        "Spend it later on a sure success, or on a thievery die."
    ),
    "10": (
        "Danger coins. You start with one. To do something risky, flip all your coins. All heads "
        "succeeds, and adds a coin. Any tails fails, and you go back to one. A token buys a success, "
        "which also adds a coin. The Die Rector may offer a token for a tough choice. There are no saves: "
        "you only flip when you act."
    ),
    "11": (
        "The fey. They can't enter a house unless they're invited, and charms work against them, sometimes."
    ),
    "12": (
        "The Die Rector. That's the game master, who has two principles. Mess about, and find out. And "
        "when in doubt, ask how Pokemon would handle it."
    ),
    "13": (
        "Thievery. Roll one six-sided die, plus one for each token you spend, and the highest counts. One "
        "to three fails, four or five is a mixed success, six succeeds, and two sixes is a critical. You "
        "may buy one more die afterwards with a token, but then there's no critical."
    ),
    "14": (
        "Damage. Each hurt gives you a damage coin, with no limit. You flip them with your danger coins, "
        "and keep them when you fail. To clear them, play someone else for a while, or sleep in a bed."
    ),
    "14.5": (
        "Retiring. Retire whenever you like, and tell us how. Your damage coins are dealt out to the "
        "party as tokens. If you have more damage than your height in feet, you die instead. Either way, "
        "you start a fresh sheet."
    ),
    "14.75": ("Foes. Three wounds kill an enemy, and so does one fatal wound."),
    "15": (
        "Beds. Everyone in the bed rolls its die: a d four for a sleeping bag, a d six for a rickety "
        "twin, a d twenty for a queen. Matching dice fall out, and three alike break the bed. A night in "
        "bed clears your damage. A night without one adds a danger coin. If you sleep in someone's pocket "
        "you don't roll, but if they fall out, or the bed breaks, you're squished dead."
    ),
    "16": (
        "Crafting. The first table played flip cup. We flip a coin each: no heads and it breaks, some and "
        "it half works, all and it works. Several people making a coffin may try a coffin flop, where the "
        "body tumbles out at the funeral: no flop, a flop, or a spectacular flop."
    ),
    "17": (
        "Potions. Each one you drink cancels a damage coin, but also a thievery die. They wear off when "
        "you next sleep in a bed."
    ),
    "18": (
        "Inventory. You have twelve slots, and each holds exactly its own number of a thing: one key, two "
        "boots, three eggs. When a count changes, the group moves. If that slot is taken, drop a group, "
        "discard the extras, or regroup both under a new name."
    ),
}
