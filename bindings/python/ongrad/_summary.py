from typing import Any

from ._reprs import brief


def _first_few(names: list[str]) -> str:
    return ", ".join(map(brief, names[:3])) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


class Summary(dict[str, Any]):
    """What `Trainer.summary` gives. It prints as a short table."""

    def __str__(self) -> str:
        device = "the CPU" if self["device"] == "cpu" else self["device"]
        rows = [
            ("trained", f"{self['trained']:,} numbers, in {self['precision']} on {device}"),
            ("frozen", f"{self['frozen']:,} numbers"),
            ("reads", self["reads"]),
        ]
        rows += [("on the CPU", _first_few(self["on_cpu"]))] if self["on_cpu"] else []
        for kind in ("recovered", "assumed"):
            for fact in self[kind]:
                rows += [(kind, fact["what"]), ("", _first_few(fact["names"]))]
                rows += [("", f"otherwise: {fact['override']}")] if "override" in fact else []
        return "\n".join(f"{title:10} {text}" for title, text in rows)

    __repr__ = __str__
