"""The knobs of filters that read digits, as float32. docs/course.md says how they were recorded."""

from fogwalk.publish.files import Tree, read, site_folder


def build() -> Tree:
    return read(site_folder() / "models" / "digits")
