"""`ddz admin`: what an operator can look at and put right. docs/support.md has the manual."""
