"""The load generator behind `ddz loadtest`. Its options and JSON are public; its code is not."""
