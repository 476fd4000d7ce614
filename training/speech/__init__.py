"""A corpus of synthetic speech in noise, and what hearing makes of it. The decision is fitted to it."""
