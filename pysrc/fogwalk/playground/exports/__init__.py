"""A trained network as a program to take away."""
