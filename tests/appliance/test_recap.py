import base64
import io
from html.parser import HTMLParser

import numpy as np
import pytest
import soundfile

from roadtrip_voice.store.chronicle import Game, HouseRule, Movie, Record, Trip, Words
from roadtrip_voice.store.clips import to_flac
from roadtrip_voice.tools.recap import chart
from roadtrip_voice.tools.recap.page import render
from tests.support.program import refusal, run

MARKUP = "\"'></title></style><script>alert(1)</script><img src=x>{{ 7*7 }}&amp;"
TRIP = """\
Sam: referee, start an adventure
Sam: referee, two points to Maya
Sam: referee, point to Dad
Sam: referee, end the game
Sam: yes
Maya: referee, new rule
Maya: no <b>singing</b> in tunnels
wait 30
Dad: referee, make a note that the ferry goes at six
Sam: referee, start B Movie
Sam: referee, new trip
Sam: yes
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def every(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name, seat in (("Dad", "driver"), ("Sam", "shotgun"), ("Maya", "passenger"), ("Zoë", "passenger")):
        run(home, "player", "add", name, "--seat", seat)
    run(home, "type", input=TRIP)
    return home


def trip_with(text, flac=None):
    words = Words(text, text, flac)
    game = Game(
        "b-movie",
        "B Movie",
        True,
        True,
        [text],
        {text: 1},
        [{text: 1}],
        [Movie(text, text, 1, {"prop": words})],
    )
    game.new_bests, game.highlights = [text], [text]
    rules, records = [HouseRule(1, words, None)], [Record(text, 1, {"B Movie": 1})]
    notes = [Words(text, text, None)]
    return Trip(1, [text], [game], rules, True, [text], 1, records, notes, {f"X{text}": {text: 2}})


def test_a_played_trip_becomes_one_private_page(home, tmp_path):
    run(home, "recap", cwd=tmp_path)
    (file,) = tmp_path.iterdir()
    page = Page(file.read_text(encoding="utf-8"))
    for expected in (
        "Maya won",
        "Zoë",
        "To be continued",
        "ferry goes at six",
        "no <b>singing</b> in tunnels",
    ):
        assert expected in page.text
    assert len(page.every("polyline")) == 4
    assert (file.name, file.stat().st_mode & 0o077) == ("trip-1.html", 0)


def test_what_cannot_be_done_gets_one_line(home, tmp_path):
    assert "Play a game first" in refusal(tmp_path / "new", "recap", cwd=tmp_path)
    assert "Choose from: 1" in refusal(home, "recap", "--trip", 9, cwd=tmp_path)
    assert "--out" in refusal(home, "recap", "--out", tmp_path / "nowhere/trip.html")
    assert list(tmp_path.iterdir()) == []


def test_clips_are_inside_the_page_and_play():
    page = Page(render(trip_with("a fork", to_flac(np.sin(np.arange(16_000, dtype=np.float32) / 5)))))
    links = [value for _, each in page.tags for name, value in each.items() if name in ("src", "href")]
    assert all(link.startswith("data:") for link in links)
    in_the_movie, _ = page.every("audio")
    audio, rate = soundfile.read(io.BytesIO(base64.b64decode(in_the_movie["src"].partition(",")[2])))
    assert len(audio) / rate == pytest.approx(1, abs=0.2)
    assert np.abs(audio).max() > 0.05


def test_a_damaged_clip_leaves_its_words():
    page = Page(render(trip_with("a fork", b"rubbish")))
    assert "a fork" in page.text
    assert page.every("audio") == []


def test_names_and_transcripts_stay_text():
    flac = to_flac(np.ones(1600, np.float32))
    plain, marked_up = (Page(render(trip_with(text, flac))) for text in ("PLAIN", MARKUP))
    assert [(tag, list(each)) for tag, each in marked_up.tags] == [(t, list(each)) for t, each in plain.tags]
    assert marked_up.text == plain.text.replace("PLAIN", MARKUP)


def test_the_chart_ends_on_the_final_scores_and_stays_small_for_a_long_game():
    drawn = chart.chart([{"Dad": 1000, "Sam": 0}, *({"Sam": points} for points in range(5001))])
    heights = dict(drawn.grid)
    dad, sam = drawn.lines
    assert (dad.points[-1][1], sam.points[-1][1]) == pytest.approx((heights[1000], heights[5000]), abs=2)
    assert len(sam.points) < 300
    assert chart.chart([{"Dad": 0}, {"Dad": 0}]) is None
