"""Turns each template in site/pages into a page."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fogwalk.publish import prerender
from fogwalk.publish.files import Files, integrity, site_folder


def render(assets: Files, guard: bytes, /, **context: str) -> Files:
    site = site_folder()
    environment = Environment(
        loader=FileSystemLoader([site / "pages", site / "templates", site]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    prerender.install(environment)
    environment.globals.update(
        context,
        guard=guard.decode(),
        guard_hash=integrity(guard),
        latin_fonts=[name for name in assets if name.endswith(".woff2") and "-latin-" in name],
    )
    return {
        page.name: environment.get_template(page.name).render(page=page.name).encode()
        for page in sorted(site.glob("pages/*.html"))
    }
