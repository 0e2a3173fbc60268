"""What staff can look at and put right. `ddz admin` and the console both call it."""
