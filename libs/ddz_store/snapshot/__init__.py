"""Home as it was at one instant, read while people play; and putting such a reading back.

From that instant, every script first copies each key that it is about to change (`lua/guard.lua`).
A reader takes the keys that have not changed as they stand, and then the copies of the others.
"""
