"""Who is in the car: seats, names, voices and trips."""
