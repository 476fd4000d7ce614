"""The Adventure, by Karaktakus Potts."""
