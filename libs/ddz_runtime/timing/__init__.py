"""Where a request's time goes: histograms, the log of slow moves, and traces.

Workers only time each batch, and send those times ahead of its answers. The gateway adds its own,
so it alone decides what to measure or trace, and it can do so after the request has ended.
"""
