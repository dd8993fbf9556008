"""The licence notices of everything that the site hands to a reader."""

import json
import re
from collections.abc import Iterator

from fogwalk.publish.files import Tree, read, site_folder, unzipped
from fogwalk.publish.tools import node_modules

LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|notice)(?![^/]*\.pyc?$)[^/]*$", re.I)


def notices(wheels: Tree, npm_packages: set[str]) -> bytes:
    sections = [*of_wheels(wheels), *of_runtime(), *of_npm(npm_packages)]
    parts = [f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections]
    heading = "Fogwalk, and the work of others that this site includes.\n"
    # The byte-order mark says "UTF-8" on servers that do not.
    return "\n\n".join([heading, *parts]).replace("\r\n", "\n").encode("utf-8-sig")


def licence_text(files: Tree) -> str:
    """Every notice among a package's files, those of what it has copied in included."""

    def notice(name: str) -> str:
        folder = name.rpartition("/")[0]
        is_own = not folder or ".dist-info" in folder
        return ("" if is_own else f"For {folder}:\n\n") + files[name].decode()

    return "\n\n".join(map(notice, filter(LICENCE_FILE.search, files)))


def of_wheels(wheels: Tree) -> Iterator[tuple[str, str]]:
    for address, content in wheels.items():
        name, version, *_ = address.rpartition("/")[2].split("-")
        if name != "stdlib":  # That is part of Python, whose notice is with the runtime's.
            files = unzipped(content, r"\.dist-info/|(?i:licen[cs]e|copying|notice)")
            yield f"{name} {version}", licence_text(files) + "".join(compiled_in(files))


def compiled_in(wheel: Tree) -> Iterator[str]:
    """A line for each library in a compiled wheel's bill of materials."""
    for bill in (wheel[name] for name in wheel if name.endswith(".cyclonedx.json")):
        yield "\nIt has these compiled in. Their terms are under “Licences of Rust crates”.\n\n"
        for part in json.loads(bill)["components"]:
            if part["scope"] == "required":
                authors = re.sub(r"\s*<.*?>", "", part.get("author", "its authors"))
                terms = ", ".join(each["expression"] for each in part["licenses"])
                yield f"{part['name']} {part['version']}, copyright {authors}: {terms}\n"


def of_runtime() -> Iterator[tuple[str, str]]:
    """Notices kept in site/licences, because no package brings them. The first line is a title."""
    for content in read(site_folder() / "licences").values():
        title, _, text = content.decode().partition("\n")
        yield title.strip(), text


def of_npm(packages: set[str]) -> Iterator[tuple[str, str]]:
    """These packages and those they depend on, which some have already bundled into themselves."""
    found, waiting = {}, set(packages)
    while waiting:
        name = waiting.pop()
        found[name] = json.loads((node_modules() / name / "package.json").read_bytes())
        waiting |= found[name].get("dependencies", {}).keys() - found.keys()
    for name, package in sorted(found.items()):
        text = licence_text(read(node_modules() / name, "*"))
        author = package.get("author", "its authors")
        author = author["name"] if isinstance(author, dict) else author
        yield f"{name} {package['version']}", text or f"By {author}, under {package['license']}."
