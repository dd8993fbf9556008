"""Runs as files, and earlier work in the browser."""
