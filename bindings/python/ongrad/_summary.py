from typing import Any

from ._reprs import brief


class Summary(dict[str, Any]):
    """What `Trainer.summary` gives. It prints as a short table."""

    def __str__(self) -> str:
        rows = [
            ("trained", f"{self['trained']:,} numbers, in {self['precision']} on the {self['device'].upper()}"),
            ("frozen", f"{self['frozen']:,} numbers"),
            ("reads", self["reads"]),
        ]
        for kind in ("recovered", "assumed"):
            for fact in self[kind]:
                names = fact["names"]
                more = f" and {len(names) - 3} more" if len(names) > 3 else ""
                rows += [(kind, fact["what"]), ("", ", ".join(map(brief, names[:3])) + more)]
                rows += [("", f"otherwise: {fact['override']}")] if "override" in fact else []
        return "\n".join(f"{title:10} {text}" for title, text in rows)

    __repr__ = __str__
