"""The real services and Lua on a virtual clock, where any step can be made to go wrong."""
