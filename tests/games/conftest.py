import pytest

from tests.support.car import Car


@pytest.fixture
def cars(tmp_path):
    made = []

    def make(*arguments, **options):
        made.append(Car(tmp_path / str(len(made)), *arguments, **options))
        return made[-1]

    yield make
    for car in made:
        car.stop()


@pytest.fixture
def car(cars):
    """Dad drives, Sam has shotgun, and Maya and Oliver are in the back."""
    return cars()
