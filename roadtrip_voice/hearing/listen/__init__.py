"""Following speech to its end: commands, answers, dictation and stories."""
