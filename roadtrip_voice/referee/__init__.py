"""The Referee at work: the session that joins the rules to hearing, sound and the store."""
