"""The souvenir: one page for a trip, which needs no other file and no network."""
