"""Every setting: what it can be, and how a link spells it."""
