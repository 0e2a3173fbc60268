"""`ddz admin`: what an operator can look at and put right. docs/operations.md has the manual."""
