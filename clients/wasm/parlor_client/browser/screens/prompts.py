"""Draws prompts and their offers. `events` hears the clicks."""

from typing import Any

from parlor_client.browser.dom import by_id, focus, make
from parlor_client.ui.offers import Line, Offer, Prompt


def button(offer: Offer, class_name: str = "") -> Any:
    element = make("button", offer.short or offer.label, class_name)
    element.dataset.do, element.dataset.detail = offer.do.name, offer.detail
    if offer.short:
        element.setAttribute("aria-label", offer.label)
    return element


def _line(line: Line) -> Any:
    item, words, row = make("li"), make("p"), make("div", class_name="buttons")
    words.append(make("bdi", line.label), make("small", line.note))
    words.hidden = not line.label
    for offer in line.offers:
        row.append(element := button(offer))
        if line.chosen:
            element.setAttribute("aria-pressed", str(offer == line.chosen).lower())
    item.append(words, row)
    return item


class PromptBox:
    def __init__(self, name: str) -> None:
        self.element = by_id(name)
        self._shown: Prompt | None = None

    def draw(self, prompt: Prompt | None) -> bool:
        """Returns whether it has changed. Making the same buttons again would take their focus."""
        if prompt == self._shown:
            return False
        before, self._shown = self._shown, prompt
        self.element.hidden = not prompt
        self.element.classList.toggle("calm", bool(prompt and prompt.calm))
        if prompt and before and prompt[1:] == before[1:]:
            self.element.firstElementChild.textContent = prompt.text
        elif prompt:
            row = make("div", class_name="buttons")
            for index, offer in enumerate(prompt.offers):
                row.append(button(offer, "" if index or len(prompt.offers) < 2 else "primary"))
            row.hidden = not prompt.offers
            self.element.replaceChildren(make("p", prompt.text), row)
            if prompt.lines:
                row.before(lines := make("ul", class_name="lines"))
                lines.append(*map(_line, prompt.lines))
        return True


class Dialog(PromptBox):
    def draw(self, prompt: Prompt | None) -> bool:
        if not super().draw(prompt):
            return False
        if not prompt:
            self.element.close()
            return True
        self.element.setAttribute("aria-label", prompt.text)
        if not self.element.open:
            self.element.showModal()
        focus(self.element)  # Not its first answer, which a second Enter would give.
        return True
