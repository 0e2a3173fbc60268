"""One seed is one run: players play through a storm of faults, and the promise is checked."""
