from fogwalk.publish import website
from fogwalk.publish.files import unzipped
from harness.workshop import HEADS


def test_our_versions_are_in_one_file_which_a_build_can_leave_empty(site_dir):
    holders = []
    for file in filter(lambda path: path.is_file(), site_dir.rglob("*")):
        content = file.read_bytes()
        inside = unzipped(content).values() if file.suffix == ".whl" else [content]
        holders += [file.name] * any(HEADS.encode() in part for part in inside)
    assert holders == ["answers.json"]
    assert website.data_of(["answers"], answers=False)[0] == {"answers.json": b"{}"}
