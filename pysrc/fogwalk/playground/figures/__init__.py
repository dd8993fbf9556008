"""What the reader sees and touches. Each figure reads one `Lab`, and asks it for changes."""
