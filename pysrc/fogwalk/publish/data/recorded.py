"""What the real model answered to part 6's examples. tests/harness/real_recording.py makes it."""

from fogwalk.publish.files import Tree, read, site_folder


def build() -> Tree:
    return read(site_folder() / "pages" / "real", "recorded.json")
