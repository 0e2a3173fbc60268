"""What staff look at and change, and their own accounts."""
