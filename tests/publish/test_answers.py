from fogwalk.publish import website, wheel
from fogwalk.publish.files import read
from harness.workshop import HEADS


def test_our_versions_are_in_one_file_which_a_build_can_leave_empty(site_dir):
    files = read(site_dir) | wheel.sources()  # the wheels themselves are compressed
    [holder] = [name for name, content in files.items() if HEADS.encode() in content]
    assert holder.endswith("/answers.json")
    assert website.data_of(["answers"], answers=False)[0] == {"answers.json": b"{}"}
