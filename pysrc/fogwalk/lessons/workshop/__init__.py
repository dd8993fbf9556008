"""The workshop, in which a student writes a GPT. `steps` is the source of its page and notebook."""
