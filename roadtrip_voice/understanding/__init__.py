"""From what was typed or heard to what was meant, and how sure that is."""
