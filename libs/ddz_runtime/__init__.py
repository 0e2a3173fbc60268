"""What every service stands on: settings, Redis, the bus, logs, metrics, lifecycle. Internal."""
