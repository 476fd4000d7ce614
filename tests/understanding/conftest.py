from tests.games.conftest import car, cars

__all__ = ["car", "cars"]
