"""B Movie: the players name seven assets, and the Producer tells a screenplay that uses them all."""
