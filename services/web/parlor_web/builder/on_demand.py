"""Code that a first move does not need, in archives that the page fetches when it wants them.

To put a module there, list it below, and import it inside the function that needs it.
"""

from parlor_client.outside.imports import module_name
from parlor_client.outside.libraries import Libraries
from parlor_web.cache import Files

ON_DEMAND = {
    "sharing": ["qrcodegen", "parlor_client.browser.screens.qr"],
    "cards": ["parlor_client.board.cards", "parlor_client.games.cards"],
    "from-to": ["parlor_client.board.from_to"],
    "lookahead": ["parlor_client.bots.lookahead"],
    "clocks": ["parlor_client.table.clocks.timekeeper"],
    "migrations": ["parlor_client.storage.migrations"],
    "your-games": [
        "parlor_client.browser.device.push",
        "parlor_client.play.overview",
        "parlor_client.ui.your_games",
    ],
    "moving": ["parlor_client.play.moving", "parlor_client.ui.flow.moving"],
    "coach": [
        "parlor_client.board.suggestion",
        "parlor_client.bots.analysis",
        "parlor_client.browser.screens.graph",
        "parlor_client.games.lessons",
        "parlor_client.play.practice",
        "parlor_client.ui.coach",
    ],
}
"""The modules of each archive. A package stands for all in it that is not listed itself."""


def archives_by_module(games: dict[str, str], libraries: dict[str, Libraries]) -> dict[str, str]:
    """For those listed above, and for `games`, which gives the folder of each slug."""
    listed = ON_DEMAND | {
        f"game-{slug}": [f"parlor_client.games.{folder}"] for slug, folder in games.items()
    }
    for slug, used in libraries.items():  # One that two games share goes with the second.
        listed[f"game-{slug}"] += sorted(used.packages)
    listed["coach"] = listed["coach"] + [
        f"parlor_client.games.{folder}.{module}"
        for folder in games.values()
        for module in ("lesson", "bot_analysis")
    ]
    return {module: f"{name}.apk" for name, modules in listed.items() for module in modules}


def split(packed: Files, homes: dict[str, str]) -> dict[str, Files]:
    """pygbag's archive as several, by file name. What is in no other stays in parlor.apk."""
    archives: dict[str, Files] = {}
    for path, content in packed.items():
        module = module_name(path.removeprefix("assets/").removesuffix("c"))
        while module and module not in homes:
            module = module.rpartition(".")[0]
        archives.setdefault(homes.get(module, "parlor.apk"), {})[path] = content
    return archives
