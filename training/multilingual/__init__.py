"""Training the head that `neural` uses outside English."""
