"""Builds the site: the page, the client, and the runtime that it runs on."""

import logging
from collections.abc import Sequence
from pathlib import Path

from parlor_client.games.kit import Game
from parlor_client.outside import BUILT_IN
from parlor_web.archives import zipped
from parlor_web.builder import icon
from parlor_web.builder.assemble import assemble
from parlor_web.builder.branding import PARLORS_OWN, Branding
from parlor_web.builder.bytecode import find_compiler
from parlor_web.builder.client import pack, read_client, read_package
from parlor_web.builder.compress import compressed_copies
from parlor_web.builder.crypto import CRYPTO, crypto_script, noble
from parlor_web.builder.games import choose_games, folder_names, libraries_by_slug
from parlor_web.builder.languages import catalogue_sources, site_languages
from parlor_web.builder.library import archives_on_demand, trimmed_runtime
from parlor_web.builder.node import find_node
from parlor_web.builder.notices import library_notices, notices, standard_texts
from parlor_web.builder.on_demand import archives_by_module, split
from parlor_web.builder.scripts import joined
from parlor_web.builder.small_pygame import split_pygame
from parlor_web.builder.smoke_test import smoke_test
from parlor_web.builder.sodium import SODIUM, libsodium, sodium_script
from parlor_web.cache import Cache, Files, digest, read_tree
from parlor_web.lobby import game_cards
from parlor_web.runtime import pins, with_runtime

log = logging.getLogger(__name__)


def build_site(
    cache: Cache,
    way: str,
    relay_url: str = "",
    games: Sequence[Game] = BUILT_IN,
    branding: Branding = PARLORS_OWN,
) -> Path:
    """The site's folder in the cache. It is built only if something that goes into it changed."""
    return with_runtime(
        cache, way, lambda runtime: _site(cache, way, runtime, relay_url, games, branding)
    )


def _site(
    cache: Cache,
    way: str,
    runtime_folder: Path,
    relay_url: str,
    games: Sequence[Game],
    branding: Branding,
) -> Path:
    runtime = read_tree(runtime_folder)
    app, parts = read_client()
    used = libraries_by_slug(games)
    homes = archives_by_module(folder_names(app, games), used)
    app, outside = choose_games(app, games)
    cards, credits = game_cards(games), library_notices(used.values())
    node = find_node()
    compiler = find_compiler(runtime_folder, node)
    if compiler is None:
        log.warning(
            "Found neither Python %s nor Node.js to make bytecode with. The site works, "
            "but takes twice as long to start.",
            pins.PYTHON,
        )

    def build() -> Files:
        log.info("Building the site")
        libraries, licences = noble(cache, way), standard_texts(cache, way)
        sodium, languages = libsodium(cache, way), site_languages(games)
        licences["libsodium"] = sodium["LICENSE"].decode()
        halved = split_pygame(cache, runtime, parts, node)
        programs = trimmed_runtime(cache, halved, parts, app, outside, compiler)
        client = pack(app, icon.png(32))
        # Past pygbag, which drops files by their names.
        client |= {f"assets/{path}": outside[path] for path in outside}
        archives = split(compiler.compile(client) if compiler else client, homes)
        shipped = {module: name for module, name in homes.items() if name in archives}
        shipped |= archives_on_demand(programs)
        programs |= {name: zipped(files) for name, files in archives.items()}
        programs[CRYPTO] = crypto_script(parts, libraries)
        programs[SODIUM] = sodium_script(parts, sodium)
        programs["snapshot_worker.js"] = joined(parts, "boot/snapshot_worker.js")
        lock = runtime["pyodide-lock.json"]
        site = assemble(parts, programs, shipped, lock, cards, languages, relay_url, branding)
        site["licences.txt"] = notices(licences, app["qrcodegen.py"], libraries) + credits
        if node:
            smoke_test(node, site, games)
        else:
            log.warning("Found no Node.js 18 or later, so nothing has tried to start this site.")
        return site | compressed_copies(cache, site)

    settings = {"relay": relay_url.encode(), "bytecode": bytes([compiler is not None])}
    settings |= {"cards": cards.encode(), "tried": bytes([node is not None])}
    settings |= catalogue_sources(games) | {"branding": repr(branding).encode(), "credits": credits}
    settings |= {"icon": branding.icon.read_bytes()} if branding.icon else {}
    key = digest(runtime, app, outside, parts, read_package("parlor_web"), settings)
    return cache.entry("sites", key, build)
