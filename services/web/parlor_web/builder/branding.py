"""What a site calls itself: in the page, the tab, the manifest and the preview of a link."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from parlor_web.errors import SiteError


@dataclass(frozen=True)
class Branding:
    """What is left out stays Parlor's own."""

    title: str | None = None
    description: str | None = None
    icon: Path | None = None
    public_url: str | None = None
    """Where the site is, with a slash at the end. Most previews need that to find the icon."""

    def page(self, page: str, image: str) -> str:
        """`image` is the path of the icon for previews. The operator's words are not translated."""
        if self.title:
            title = escape(self.title)
            page = _replace(page, "<title>Parlor<", f'<title translate="no">{title}<')
            page = _replace(page, ">Parlor</h1>", f"><bdi>{title}</bdi></h1>")
            page = _replace(page, ">Parlor needs ", f">{title} needs ")
        if self.description:
            words = escape(self.description)
            meta = f'<meta name="description" content="{words}" translate="no">'
            page = _replace(page, '<meta name="description" [^>]*>', meta)
            tagline = f'<p id="tagline" class="quiet" translate="no"><bdi>{words}</bdi></p>'
            page = _replace(page, '<p id="tagline".*?</p>', tagline)
        return _replace(page, "</head>", f"{self._preview(page, image)}</head>")

    def manifest(self) -> dict[str, str]:
        own = {"name": self.title, "short_name": self.title, "description": self.description}
        return {field: words for field, words in own.items() if words}

    def _preview(self, page: str, image: str) -> str:
        """Open Graph tags. With og:url, a preview would lead to the lobby and not to the room."""
        tags = {
            "type": "website",
            "title": escape(self.title or "Parlor"),
            "description": re.findall('<meta name="description" content="([^"]*)', page)[0],
            "image": escape((self.public_url or "") + image),
        }
        return "".join(f'<meta property="og:{tag}" content="{tags[tag]}">\n' for tag in tags)


PARLORS_OWN = Branding()


def _replace(page: str, pattern: str, markup: str) -> str:
    page, count = re.subn(pattern, lambda _: markup, page)
    if not count:
        raise SiteError(f"the page must have {pattern}")
    return page
