"""Names each file after its content, and writes the page that ties them together."""

import json
import re

from parlor_web.builder import icon
from parlor_web.builder.branding import Branding
from parlor_web.builder.languages import SiteLanguage
from parlor_web.builder.scripts import joined
from parlor_web.cache import Files, digest
from parlor_web.errors import SiteError
from parlor_web.policy import PLACEHOLDERS, pointed_at
from parlor_web.site import PAGE


def assemble(
    parts: Files,
    programs: Files,
    homes: dict[str, str],
    lock: bytes,
    cards: str,
    languages: list[SiteLanguage],
    relay_url: str,
    branding: Branding,
) -> Files:
    """`parts` is the client's page folder, and `programs` is what its boot/ loads.

    `homes` names the archive of each module that is on demand.
    """
    parts = parts | {"boot.js": joined(parts, "boot/start.js")}
    site: Files = {}

    def add(name: str, content: bytes) -> str:
        path = f"assets/{digest({name: content})}/{name}"
        site[path] = content
        return path

    pictures = {name: add(name, content) for name, content in icon.icons(branding.icon).items()}
    icons = {size: pictures[f"icon-{size}.png"] for size in icon.SIZES}

    def entry(language: SiteLanguage) -> dict[str, str | None]:
        """sw.js knows a language's files by their names."""
        tag, name, direction, words = language
        manifest = _manifest(parts["manifest.json"], icons, language, branding)
        return {
            "tag": tag,
            "name": name,
            "direction": direction,
            "manifest": add(f"language-{tag}.webmanifest", manifest),
            "words": add(f"language-{tag}.json", language.content) if words else None,
        }

    spoken = list(map(entry, languages))
    links = {
        "icon": pictures.get("icon.svg", icons[192]),
        "apple-touch-icon": icons[192],
        "manifest": spoken[0]["manifest"],
    }
    # A service worker controls only what lies beside or below it.
    worker = f"sw-{digest({'': parts['sw.js']})}.js"
    site[worker] = parts["sw.js"]

    settings = {
        "files": {
            name: {"url": add(name, data), "size": len(data)} for name, data in programs.items()
        },
        "modules": homes,
        "lock": {"info": json.loads(lock)["info"], "packages": {}},
        "worker": worker,
        "release": digest(
            site, parts, {"": cards.encode(), "at": (branding.public_url or "").encode()}
        ),
    }
    # Everything that the lobby needs is inline, so it is usable after a single response.
    head = [
        PLACEHOLDERS,
        *(f'<link rel="{relation}" href="{path}">' for relation, path in links.items()),
        f"<style>{_inline(parts, 'style.css')}</style>",
        f'<script type="application/json" id="parlor-site">{json.dumps(settings)}</script>',
        f'<script type="application/json" id="parlor-languages">{json.dumps(spoken)}</script>',
        f"<script>{_inline(parts, 'words.js')}</script>",
        f"<script>{_inline(parts, 'pixels.js')}</script>",
        f'<script type="module">{_inline(parts, "boot.js")}</script>',
        # Or a link would have the whole lobby laid out and shown, only to hide it.
        f'<script type="module" blocking="render">{_inline(parts, "lobby.js")}</script>',
    ]
    page = branding.page(_text(parts[PAGE]), icons[512])
    for marker, content in (("<!-- games -->", cards), ("<!-- head -->", "\n".join(head))):
        if page.count(marker) != 1:
            raise SiteError(f"{PAGE} must have {marker} once")
        page = page.replace(marker, content)
    return site | {PAGE: pointed_at(page, relay_url).encode()}


def _manifest(
    template: bytes, icons: dict[int, str], language: SiteLanguage, branding: Branding
) -> bytes:
    root = "../../"  # Addresses in a manifest are relative to the manifest.
    images = [
        {"src": root + path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, path in icons.items()
        # A mask cuts the corners off, and only our own icon is known to have room for that.
        for purpose in (("any",) if branding.icon else ("any", "maskable"))
    ]
    addresses = {"start_url": root, "scope": root, "icons": images}
    manifest = json.loads(template) | {"lang": language.tag, "dir": language.direction}
    if translation := language.words.get("", {}).get(manifest["description"]):
        manifest["description"] = translation
    return json.dumps(manifest | branding.manifest() | addresses).encode()


def _inline(parts: Files, name: str) -> str:
    text = _text(parts[name])
    if found := re.search(r"</(script|style)|<!--", text, re.IGNORECASE):
        raise SiteError(f"{name} goes inside the page, so it cannot contain {found[0]}")
    return text


def _text(content: bytes) -> str:
    # A browser does the same before it checks the policy's hashes.
    return content.decode().replace("\r\n", "\n")
