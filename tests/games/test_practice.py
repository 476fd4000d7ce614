"""Practice, whose pretend players are players like any other, except that they are not people."""


def test_pretend_players_score_but_never_speak_and_are_never_saved(cars):
    car = cars(["Dad"])
    car.do("Dad", "let's practise")
    driver, _, passenger = car.order
    car.do("Dad", f"point to {passenger}")
    assert car.points == {passenger: 1} and car.state["gm"] == driver
    assert list(car.keyboard.session.players()) == ["Dad"]
    car.restart()
    assert car.order == ["Dad"] and not car.state["away"] and not car.state["practice"]
