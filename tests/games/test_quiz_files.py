"""A family's own questions and cards, as editors, spreadsheets and websites save them."""

import datetime
import json

import openpyxl
import pytest

from roadtrip_voice.games.quiz.cards import DECK, Level
from roadtrip_voice.games.registry import DECK_READERS
from roadtrip_voice.language import decks
from tests.support.car import Car

OURS = decks.built_in(DECK_READERS)
CAT, TOWN = "What is Zoë's cat called?", "Where, in the end, did we camp?"
BOTH = [(CAT, "Mango", {"Socks", "Tiger"}), (TOWN, "Tenby", {"Whitby", "Oban"})]


@pytest.fixture
def load(tmp_path):
    """Gives the cards that a file adds to a deck, and its faults."""

    def load(name, content=None, deck=DECK):
        (tmp_path / "decks").mkdir(exist_ok=True)
        path, faults = tmp_path / "decks" / name, []
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        added = decks.load(tmp_path, faults.append, DECK_READERS)[deck][len(OURS[deck]) :]
        path.unlink()
        return added, [str(fault) for fault in faults]

    return load


def gist(cards):
    return [(card.question, card.right, set(card.wrong)) for card in cards]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def records(*each):
    return json.dumps({"response_code": 0, "results": each})


SAME = {
    "numbered.txt": f"1.\t{CAT} | Mango | Socks | Tiger\n2) {TOWN} | Tenby | Whitby | Oban",
    "bullets.txt": f"\uf0b7\t{CAT} | a) Mango | b) Socks | c) Tiger\n"
    f"- {TOWN} | A. Tenby | B. Whitby | C. Oban",
    "hashes.txt": f"# A note | that is | no question\n#1 {CAT}|Mango|Socks|Tiger\n"
    f"Q2: {TOWN}|Tenby|Whitby|Oban",
    "table.md": f"| Question | Right | Wrong | Wrong |\n|--|--|--|--|\n| {CAT} | Mango | Socks | Tiger |\n"
    f"| {TOWN} | Tenby | Whitby | Oban |",
    "tabs.txt": f"Question\tAnswer\tWrong 1\tWrong 2\n{CAT}\tMango\tSocks\tTiger\n"
    f'"{TOWN}"\tTenby\tWhitby\tOban',
    "lists.txt": f"Questions for the long drive south\n\n1. {CAT}\na)\tSocks\nb)\tMango\nc)\tTiger\n"
    f"Answer: b\n\n2. {TOWN}\n• Whitby\n• Oban\n• Tenby *",
    "one-line-list.txt": f"{CAT}\nA) Socks B) Tiger C) Mango\nCorrect answer: Mango\n"
    f"{TOWN}\nA. Tenby (correct)\nB. Oban\nC. Whitby",
    "semicolons.txt": f"{CAT}; Mango; Socks; Tiger\n{TOWN}; Tenby; Whitby; Oban",
    "styled.txt": f'"{CAT}"|"Mango"|"Socks"|"Tiger"\n**{TOWN}** | <i>Whitby</i> | **Tenby** | Oban',
    "backwards.csv": f"Wrong answer 2;Wrong answer 1;Right answer;Question\nSocks;Tiger;Mango;{CAT}\n"
    f"Oban;Whitby;Tenby;{TOWN}",
    "bare.csv": f'{CAT},Mango,Socks,Tiger,,\n,,,,,\n"{TOWN}", Tenby, Whitby, Oban,,',
    "semicolons.csv": f"sep=;\nOur quiz, by all of us, for the car\n\n;#;Question;Wrong;Correct;Wrong;Notes\n"
    f";1;{CAT};Socks;Mango;Tiger;easy\n;2;{TOWN};Whitby;Tenby;Oban",
    "letters.csv": f'Question,A,B,C,Answer\n{CAT},Socks,Mango,Tiger,B\n"{TOWN}",Whitby,Oban,Tenby,c',
    "places.csv": f"Question,Option 1,Option 2,Option 3,Correct\n{CAT},Socks,Mango,Tiger,2\n"
    f'"{TOWN}",Whitby,Oban,Tenby,3',
    "repeated.csv": f'{CAT},Socks,Mango,Tiger,mango\n"{TOWN}",Tenby,Oban,Whitby,Tenby',
    "last-letter.csv": f'{CAT},Socks,Mango,Tiger,B\n"{TOWN}",Tenby,Oban,Whitby,A',
    "one-cell.csv": f'Question,Answer,Wrong answers\n{CAT},Mango,"Socks, Tiger"\n"{TOWN}",Tenby,Whitby; Oban',
    "apart.csv": f'Question,Answer,Option 2,Option 3\n{CAT},Mango,Socks,Tiger\n"{TOWN}",Tenby,Whitby,Oban',
    "merged.xlsx": workbook(
        Sheet1=[
            ["Ours"],
            [],
            ["Question", "Right answer", "Wrong answers"],
            [CAT, "Mango", "Socks", "Tiger"],
        ],
        Sheet2=[[1, TOWN, "Tenby", "Whitby", "Oban"]],
    ),
    "trivia.json": records(
        {
            "question": "What is Zo&euml;&#039;s cat called?",
            "correct_answer": "Mango",
            "incorrect_answers": ["Socks", "Tiger"],
        },
        {"question": TOWN, "options": ["Whitby", "Tenby", "Oban"], "answer": "Tenby"},
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_questions_however_they_were_laid_out(load, name):
    cards, faults = load(name, SAME[name])
    assert (gist(cards), faults) == (BOTH, [])


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [
        ("Bats are blind. | FALSE", "False", {"True"}),
        ("Can Dad swim? | no | yes", "no", {"yes"}),
        (
            "Who wrote it? | C. S. Lewis | A. A. Milne | E. Nesbit",
            "C. S. Lewis",
            {"A. A. Milne", "E. Nesbit"},
        ),
        ("How many cats? | 4 | 2 | 3 | 1", "4", {"2", "3", "1"}),
        ("Which vitamin? | D | C | A", "D", {"C", "A"}),
        ("How cold? | -40 | 40 | 1.5", "-40", {"40", "1.5"}),
        ("What is 6 * 7? | 42 | 48", "42", {"48"}),
        (
            "What did Mum ask? | The question | The answer | The key",
            "The question",
            {"The answer", "The key"},
        ),
    ],
)
def test_what_only_looks_like_a_label_or_a_key_is_kept(load, line, right, wrong):
    cards, faults = load("quiz.txt", line)
    assert (gist(cards), faults) == ([(line.partition(" |")[0], right, wrong)], [])


def test_the_whole_sheet_shows_whether_a_number_is_an_answer_or_a_place(load):
    head = "Question,A,B,C,Answer\nHow many cats?,3,1,2,3\n"
    assert [card.right for card in load("a.csv", head + "How many fish?,9,7,8,7")[0]] == ["3", "7"]
    assert [card.right for card in load("a.csv", head + "How many fish?,9,7,8,1")[0]] == ["2", "9"]


def test_a_cell_is_read_as_the_spreadsheet_shows_it(load):
    book = workbook(
        Sheet=[["How much?", 0.25, 0.75, 3.5, 2019.0], ["When?", *[datetime.date(2015, 3, 4)] * 2]]
    )
    forms = {"B1": "0%", "C1": "# ?/?", "D1": '"£"#,##0.00', "B2": "d-mmm", "C2": "mmm-yy"}
    for cell, form in forms.items():
        book.active[cell].number_format = form
    cards, _ = load("quiz.xlsx", book)
    assert [card.choices for card in cards] == [("25%", "3/4", "£3.50", "2019"), ("4 March", "March 2015")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "ours.csv",
            f"Question,A,B,C\n{CAT},Mango,Socks,Tiger",
            "line 2, nothing says which answer is right",
        ),
        ("quiz.txt", f"{CAT}\na) Mango\nb) Socks", "line 1: nothing says which"),
        (
            "quiz.csv",
            f"Question,A,B,Answer\n{CAT},Mango,Socks,Mango\nWho?,Jo,Al,Jo\nWhy?,Rain,Fog,Rian",
            '"Rian" is not',
        ),
        ("quiz.csv", f"Question,Right,Wrong,Wrong\n{CAT},,Socks,Tiger", "nothing says which"),
        ("quiz.csv", f"{CAT},,Socks,Tiger", "the right answer is blank"),
        ("quiz.csv", f"{TOWN},Tenby,Oban", "quotes round any comma"),
        ("quiz.csv", "Question,Right,Wrong\nHow far?,1,000,20", "more cells than"),
        ("quiz.csv", f'"{CAT},Mango,Socks\nWho?,Jo,Al', "never closed"),
        ("quiz.csv", f"Question,Answer\n{CAT},Mango", "no wrong answer"),
        ("quiz.txt", f"{CAT} | Mango | Socks | Tiger | Fluff | Tom", "5 choices"),
        ("quiz.txt", f"{CAT} Mango", "no answers"),
        ("quiz.txt", "Mango | Socks | Tiger", "no question"),
        ("quiz.txt", f"{CAT} | Манго | Socks", "cannot be said aloud"),
        ("quiz.txt", "", "holds no questions"),
        (
            "quiz.json",
            records({"question": CAT, "options": ["Jo", "Al", "Mango"], "answer": 2}),
            "not one of the",
        ),
        ("quiz.json", records({"question": "Who%20won%3F", "answer": "Jo", "wrong": "Al"}), "encoded"),
        ("quiz.json", '{"results": [', "not valid JSON"),
        ("quiz.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("holiday.docx", b"PK\x03\x04", "Save it as plain text, CSV or xlsx"),
        ("shopping.txt", "eggs\nmilk", "not named after a deck"),
        ("twists.csv", "It rains,and then it pours", "several cells"),
    ],
)
def test_what_is_ambiguous_or_unreadable_is_named_with_the_cause(load, name, content, cause):
    cards, (fault,) = load(name, content)
    assert name in fault and cause in fault
    assert all(card.right in ("Mango", "Jo") for card in cards)


@pytest.mark.parametrize("name", ["~$quiz.xlsx", ".DS_Store", "Thumbs.db", "quiz.txt~"])
def test_what_computers_leave_lying_about_is_no_fault(load, name):
    assert load(name, b"\0\1") == ([], [])


def test_questions_in_the_same_words_are_told_apart_by_their_answers(load):
    cards, _ = load("quiz.txt", "Odd one out? | Oban | Jo | Al\nOdd one out? | Kim | red | blue")
    assert len({card.fingerprint for card in cards}) == 2


def test_a_file_names_its_topics_and_whom_it_is_for(load):
    def tags(name, content):
        return [(card.topics, card.levels) for card in load(name, content)[0]]

    row, every = f"{CAT} | Mango | Socks", tuple(Level)
    assert tags("Our Pets quiz (2).txt", row) == [(("our pets",), every)]
    assert tags("quiz-adults.txt", f"{row}\nTopic: Movies\n{row}\nGran\n{row}") == [
        (topics, every[2:]) for topics in ((), ("films",), ("gran",))
    ]
    assert tags("quiz.xlsx", workbook(Dinosaurs=[row.split("|")])) == [(("dinosaurs",), every)]
    record = {"category": "Entertainment: Video Games", "difficulty": "hard", "question": CAT, "answer": True}
    assert tags("api.json", records(record)) == [(("video games",), every[2:])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("prop.txt", "Props:\n1.\ta wet sock\n• 3 blind mice\n#3 J. R.'s hat"),
        ("Props (1).txt", "# ours\na) a wet sock\n(ii) 3 blind mice\n- J. R.'s hat\n4."),
        ("prop.txt", "A. a wet sock\nB. 3 blind mice\nC. J. R.'s hat"),
        ("props.csv", "No.,Prop,Whose\n1,a wet sock,Jo\n2,3 blind mice,Al\n3,J. R.'s hat,"),
        ("prop.xlsx", workbook(Sheet1=[["a wet sock"], [2, "3 blind mice"], ["J. R.'s hat"]])),
        ("prop.json", '["a wet sock", "3 blind mice", "J. R.\'s hat"]'),
    ],
)
def test_every_deck_loses_its_heading_and_list_marks(load, name, content):
    assert load(name, content, "prop") == (["a wet sock", "3 blind mice", "J. R.'s hat"], [])


PLAYED = {  # each with what is said, and whether that is right
    "Which word ends a turn? | Pass | Stop | Done": ("pass", True),
    "What does Gran shout? | Again | Hurry | Oops": ("um, again", True),
    "Which is in the Alps? | a pass | a reef": ("skip this question", False),
    "Owls can fly backwards | False | True": ("no", True),
    "Cows have horns | true": ("I think that's true", True),
    "Who can juggle? | None of the above | Jo | Al | Kim": ("the fourth one", True),
    "When did we get the van? | 2016 | 2011 | 1999": ("two thousand and sixteen", True),
    "Which king? | George III | George V | Louis XIV": ("George the third", True),
    "How much is left? | 2/3 | 1/3 | 0.5": ("two thirds", True),
    "How cold was it? | -12 | 12 | 20": ("twelve", False),
}


def test_a_familys_topic_is_played_to_its_end_and_moves_no_level(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/camping.txt").write_text("\n".join(PLAYED))
    answers = {line.partition(" |")[0]: answer for line, answer in PLAYED.items()}
    car = Car(tmp_path, ["Dad"])
    assert "You've added camping." in car.do("Dad", "what topics are there")
    car.do("Dad", "start a quiz about camping")
    while quiz := car.state["quiz"]:
        assert (quiz["topic"], quiz["level"]) == ("camping", "adults")
        (words, is_right), points = answers.pop(quiz["question"]), car.points.get("Dad", 0)
        car(f"Dad: {words}")
        assert car.points.get("Dad", 0) == points + is_right, words
    assert not answers and "Eight out of ten" in car.said
    assert "these are repeats" in car.do("Dad", "start a quiz about camping")
    car.stop()
