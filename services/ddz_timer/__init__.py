"""The timer service: wake-ups for due tables, the beat, and the watch over gateways."""
