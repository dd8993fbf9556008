"""The lesson's figures: a module for each, holding its state, its actions and its views."""
