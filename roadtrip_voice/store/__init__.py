"""All that is kept between starts, in one SQLite database and its backup."""
