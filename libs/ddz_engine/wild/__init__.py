"""Wild cards: what a play of them is, which plays a hand can make, and which Hint offers."""
